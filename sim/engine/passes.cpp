#include "sim/engine/passes.h"

#include <algorithm>
#include <condition_variable>
#include <deque>
#include <list>
#include <mutex>
#include <thread>
#include <utility>

#include "sim/traces/events/event_buffer.h"
#include "sim/traces/events/read_ahead.h"

namespace gcsim {
namespace {

// Enough to make a turn worth its lock, and few enough to stay in a core's cache from one consumer to the next.
constexpr std::size_t kBufferEvents = 16'000;
// How far the other consumers may get ahead of one that is in a long collection.
constexpr std::size_t kMostBuffers = 48;
// Kept ready for the consumer in front, so that it seldom waits for the source.
constexpr std::size_t kBuffersAhead = 4;

// The source as it was when it had filled a buffer.
class SourceAt final : public EventSource {
 public:
  explicit SourceAt(const EventBuffer& buffer) : buffer_(buffer) {}

  std::span<const Event> next_batch() override { return {}; }
  [[nodiscard]] std::string locate(std::size_t index) const override { return buffer_.locate(index); }
  [[nodiscard]] std::shared_ptr<const Folds> folds_at(std::size_t index) const override {
    return buffer_.part_at(index).folds;
  }
  [[nodiscard]] std::optional<double> progress() const override { return buffer_.progress; }
  [[nodiscard]] TraceInfo info() const override { return buffer_.info; }
  [[nodiscard]] std::vector<std::string> warnings() const override { return buffer_.warnings; }

 private:
  const EventBuffer& buffer_;
};

// Lets go of a lock for as long as it lives.
class Unlocked {
 public:
  explicit Unlocked(std::unique_lock<std::mutex>& lock) : lock_(lock) { lock_.unlock(); }
  Unlocked(const Unlocked&) = delete;
  Unlocked& operator=(const Unlocked&) = delete;
  ~Unlocked() { lock_.lock(); }

 private:
  std::unique_lock<std::mutex>& lock_;
};

// A pass under way. Its state is guarded by the scheduler's lock, which a turn lets go of while it works.
class ActivePass {
 public:
  explicit ActivePass(const Pass& pass) : pass_(pass) {
    for (const PassMember& member : pass.members) readers_.push_back({&member});
  }

  [[nodiscard]] bool done() const { return readers_.empty() && !decoding_; }

  // Decodes a buffer or feeds one to a consumer. Returns false if all that could be done is being done.
  //
  // A model that moves to another core leaves its cache behind. So a thread keeps to the consumers that it fed last,
  // and to the source if it decoded last, and takes over another's only when it would otherwise wait.
  bool take_turn(std::unique_lock<std::mutex>& lock) {
    if (readers_.empty()) return false;
    const std::thread::id self = std::this_thread::get_id();
    const auto is_mine = [&](const Reader& reader) { return reader.thread.value_or(self) == self; };
    const auto rank = [&](const Reader& reader) {
      return std::tuple{!can_feed(reader), !is_mine(reader), reader.next};
    };
    const auto reader = std::ranges::min_element(readers_, {}, rank);
    const bool has_own_consumer = can_feed(*reader) && is_mine(*reader);
    const bool runs_short = std::ranges::max_element(readers_, {}, &Reader::next)->next + kBuffersAhead > decoded();
    const bool can_decode = !decoding_ && !ended_ && buffers_.size() < kMostBuffers;
    if (can_decode && ((runs_short && decoder_ == self) || !has_own_consumer)) {
      decoder_ = self;
      decode(lock);
      return true;
    }
    if (!can_feed(*reader)) return false;
    reader->thread = self;
    feed(lock, reader);
    return true;
  }

 private:
  struct Reader {
    const PassMember* member;
    std::unique_ptr<EventConsumer> consumer{};
    std::size_t next = 0;  // The buffer.
    bool busy = false;
    std::optional<std::thread::id> thread{};
  };

  [[nodiscard]] std::size_t decoded() const { return first_buffer_ + buffers_.size(); }
  [[nodiscard]] bool can_feed(const Reader& reader) const { return !reader.busy && reader.next < decoded(); }

  void decode(std::unique_lock<std::mutex>& lock) {
    decoding_ = true;
    if (spare_.empty()) spare_.push_back(std::make_unique<EventBuffer>());
    std::unique_ptr<EventBuffer> buffer = std::move(spare_.back());
    spare_.pop_back();
    try {
      const Unlocked unlocked(lock);
      if (!source_) source_ = pass_.open();
      buffer->fill(*source_, kBufferEvents);
    } catch (...) {
      buffer->error = std::current_exception();
      buffer->last = true;
    }
    ended_ = buffer->last;
    buffers_.push_back(std::move(buffer));
    decoding_ = false;
  }

  // Returns whether the reader goes on to the next buffer.
  static bool consume(Reader& reader, const EventBuffer& buffer) try {
    if (!reader.member->is_wanted()) return false;
    if (!reader.consumer) reader.consumer = reader.member->make();
    const SourceAt source(buffer);
    // A source that could not be opened has no events, and nothing to say of itself.
    const bool wants_more = buffer.events.empty() || reader.consumer->feed(buffer.events, source);
    if (wants_more && buffer.error) std::rethrow_exception(buffer.error);
    if (wants_more && !buffer.last) return true;
    reader.consumer->finish(source);
    return false;
  } catch (...) {
    reader.member->fail(std::current_exception());
    return false;
  }

  void feed(std::unique_lock<std::mutex>& lock, std::list<Reader>::iterator reader) {
    reader->busy = true;
    const EventBuffer& buffer = *buffers_[reader->next - first_buffer_];
    {
      const Unlocked unlocked(lock);
      if (!consume(*reader, buffer)) reader->consumer.reset();
    }
    reader->busy = false;
    ++reader->next;
    if (!reader->consumer) readers_.erase(reader);
    const auto is_past_first = [&](const Reader& each) { return each.next > first_buffer_; };
    for (; !buffers_.empty() && std::ranges::all_of(readers_, is_past_first); ++first_buffer_) {
      spare_.push_back(std::move(buffers_.front()));
      buffers_.pop_front();
    }
  }

  const Pass& pass_;
  std::unique_ptr<EventSource> source_;
  std::list<Reader> readers_;
  std::deque<std::unique_ptr<EventBuffer>> buffers_;
  std::vector<std::unique_ptr<EventBuffer>> spare_;
  std::size_t first_buffer_ = 0;
  bool decoding_ = false;
  bool ended_ = false;
  std::thread::id decoder_;
};

class Scheduler {
 public:
  explicit Scheduler(std::span<const Pass> passes) : waiting_(passes) {}

  void work() {
    std::unique_lock lock(mutex_);
    try {
      for (std::shared_ptr<ActivePass> own; !failure_ && !(waiting_.empty() && active_.empty());) {
        if (!waiting_.empty() && (!own || own->done())) {
          const Pass& pass = waiting_.front();
          waiting_ = waiting_.subspan(1);
          if (std::ranges::none_of(pass.members, [](const PassMember& member) { return member.is_wanted(); })) continue;
          own = active_.emplace_back(std::make_shared<ActivePass>(pass));
        }
        if (take_turn(lock, own)) {
          std::erase_if(active_, [](const std::shared_ptr<ActivePass>& pass) { return pass->done(); });
          changed_.notify_one();
        } else {
          changed_.wait(lock);
        }
      }
    } catch (...) {
      if (!failure_) failure_ = std::current_exception();
    }
    changed_.notify_all();
  }

  void rethrow_failure() const {
    if (failure_) std::rethrow_exception(failure_);
  }

 private:
  bool take_turn(std::unique_lock<std::mutex>& lock, const std::shared_ptr<ActivePass>& own) {
    if (own && own->take_turn(lock)) return true;
    // The list may change during a turn, so this stops at the first. A pass is not done while it has one.
    return std::ranges::any_of(active_, [&](const auto& pass) { return pass != own && pass->take_turn(lock); });
  }

  std::mutex mutex_;
  std::condition_variable changed_;
  std::span<const Pass> waiting_;
  std::list<std::shared_ptr<ActivePass>> active_;
  std::exception_ptr failure_;  // Its own, and no member's.
};

// One consumer has nothing to share, and does best with its model on one core and its source on another.
void run_alone(const Pass& pass, unsigned threads) {
  const PassMember& member = pass.members.front();
  if (!member.is_wanted()) return;
  try {
    const std::unique_ptr<EventSource> source = threads > 1 ? read_ahead(pass.open()) : pass.open();
    if (!member.is_wanted()) return;  // Opening may have failed it.
    const std::unique_ptr<EventConsumer> consumer = member.make();
    std::span<const Event> batch = source->next_batch();
    while (!batch.empty() && consumer->feed(batch, *source)) batch = source->next_batch();
    consumer->finish(*source);
  } catch (...) {
    member.fail(std::current_exception());
  }
}

}  // namespace

void run_passes(std::span<const Pass> passes, unsigned threads) {
  if (passes.size() == 1 && passes.front().members.size() == 1) return run_alone(passes.front(), threads);
  std::size_t useful = 0;
  for (const Pass& pass : passes) useful += pass.members.size() + 1;
  Scheduler scheduler(passes);
  {
    std::vector<std::jthread> helpers;
    while (helpers.size() + 1 < std::min<std::size_t>(threads, useful)) helpers.emplace_back([&] { scheduler.work(); });
    scheduler.work();
  }
  scheduler.rethrow_failure();
}

}  // namespace gcsim
