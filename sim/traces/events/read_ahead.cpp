#include "sim/traces/events/read_ahead.h"

#include <array>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <thread>
#include <utility>

#include "sim/traces/events/event_buffer.h"

namespace gcsim {
namespace {

// Waking a thread takes as long as replaying thousands of events, so the source's batches are joined into buffers.
constexpr std::size_t kBufferEvents = 8192;
constexpr std::size_t kBuffers = 12;

class ReadAhead final : public EventSource {
 public:
  explicit ReadAhead(std::unique_ptr<EventSource> source) : source_(std::move(source)) {
    before_first_.copy_status(*source_);
    thread_ = std::jthread{[this](const std::stop_token& stop) { produce(stop); }};
  }

  std::span<const Event> next_batch() override {
    if (!current_->last) {
      take_buffer();
      if (!current_->events.empty()) return current_->events;
    }
    if (current_->error) std::rethrow_exception(current_->error);
    return {};
  }

  [[nodiscard]] std::string locate(std::size_t index_in_batch) const override {
    return current_->locate(index_in_batch);
  }

  [[nodiscard]] std::shared_ptr<const Folds> folds_at(std::size_t index_in_batch) const override {
    return current_->part_at(index_in_batch).folds;
  }

  [[nodiscard]] std::optional<double> progress() const override { return current_->progress; }
  [[nodiscard]] TraceInfo info() const override { return current_->info; }
  [[nodiscard]] std::vector<std::string> warnings() const override { return current_->warnings; }

 private:
  // The consumer keeps the buffer that it took last.
  [[nodiscard]] std::size_t free_buffers() const { return kBuffers - 1 - (filled_ - taken_); }

  // Each side, once it has had to wait, sleeps until half of the ring is ready for it.
  void produce(const std::stop_token& stop) {
    for (std::size_t next = 0; !stop.stop_requested(); ++next) {
      EventBuffer& buffer = ring_[next % kBuffers];
      buffer.fill(*source_, kBufferEvents);
      std::unique_lock lock{mutex_};
      ++filled_;
      ended_ = buffer.last;
      if (half_filled()) changed_.notify_one();
      if (ended_) return;
      if (free_buffers() == 0) changed_.wait(lock, stop, [this] { return half_free(); });
    }
  }

  void take_buffer() {
    std::unique_lock lock{mutex_};
    if (taken_ == filled_) changed_.wait(lock, [this] { return half_filled(); });
    current_ = &ring_[taken_++ % kBuffers];
    if (half_free()) changed_.notify_one();
  }

  [[nodiscard]] bool half_filled() const { return ended_ || filled_ - taken_ >= kBuffers / 2; }
  [[nodiscard]] bool half_free() const { return free_buffers() >= kBuffers / 2; }

  std::unique_ptr<EventSource> source_;
  std::array<EventBuffer, kBuffers> ring_;
  EventBuffer before_first_;
  const EventBuffer* current_ = &before_first_;

  std::mutex mutex_;
  std::condition_variable_any changed_;
  std::size_t filled_ = 0;
  std::size_t taken_ = 0;
  bool ended_ = false;
  std::jthread thread_;  // Last, so that it has ended before the rest is destroyed.
};

}  // namespace

std::unique_ptr<EventSource> read_ahead(std::unique_ptr<EventSource> source) {
  return std::make_unique<ReadAhead>(std::move(source));
}

}  // namespace gcsim
