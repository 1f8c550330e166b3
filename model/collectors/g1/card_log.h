#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <iterator>
#include <map>
#include <utility>
#include <vector>

#include "model/base/ids.h"

namespace gcsim {

// The cards that have been dirtied and are in no remembered set yet, in buffers. Models G1DirtyCardQueueSet.
class CardLog {
 public:
  static constexpr std::size_t kBufferSize = 256;
  using Buffer = std::vector<std::size_t>;

  // Each thread has a buffer of its own. A pause queues them in the order of these numbers.
  enum class Owner : std::uint64_t { first, reference_handler, finalizer, main_thread, last = ~0ULL };
  static Owner owner_of(ThreadId thread) {
    return Owner{static_cast<std::uint64_t>(Owner::main_thread) + static_cast<std::uint64_t>(thread)};
  }

  void add(std::size_t card) { add(card, open_); }
  // For a thread other than the running one.
  void add(std::size_t card, Owner owner) { add(card, parked_[owner]); }
  // Queues the buffers of a GC worker's log, newest first.
  void add_log_of_pause(CardLog&& other) {
    other.close();
    std::move(other.queued_.rbegin(), other.queued_.rend(), std::back_inserter(queued_));
    size_ += other.size_;
  }
  void switch_to(Owner thread) {
    if (!open_.empty()) parked_[running_] = std::exchange(open_, {});
    running_ = thread;
    if (auto found = parked_.extract(thread)) open_ = std::move(found.mapped());
  }
  void close_running() {
    if (!open_.empty()) queued_.push_back(std::exchange(open_, {}));
  }
  // Queues the buffers of all threads.
  void close() {
    if (!open_.empty()) parked_[running_] = std::exchange(open_, {});
    for (auto& [thread, buffer] : std::exchange(parked_, {})) queued_.push_back(std::move(buffer));
  }
  void clear() {
    close();
    queued_.clear();
    size_ = 0;
  }

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] bool has_queued() const { return !queued_.empty(); }
  // The first in the queue, newest card first.
  Buffer take_queued() {
    Buffer buffer(queued_.front().rbegin(), queued_.front().rend());
    queued_.pop_front();
    size_ -= buffer.size();
    return buffer;
  }

  // Of a log that one thread has written.
  template <class Visit>
  void for_each(Visit visit) const {
    for (const Buffer& buffer : queued_) std::ranges::for_each(buffer, visit);
    std::ranges::for_each(open_, visit);
  }

 private:
  void add(std::size_t card, Buffer& buffer) {
    if (buffer.size() == kBufferSize) queued_.push_back(std::exchange(buffer, {}));
    buffer.push_back(card);
    ++size_;
  }

  std::deque<Buffer> queued_;
  Owner running_ = Owner::main_thread;
  Buffer open_;
  std::map<Owner, Buffer> parked_;
  std::size_t size_ = 0;
};

}  // namespace gcsim
