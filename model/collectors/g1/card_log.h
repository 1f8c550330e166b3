#pragma once

#include <algorithm>
#include <cstddef>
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

  void add(std::size_t card) {
    if (open_.size() == kBufferSize) queued_.push_back(std::exchange(open_, {}));
    open_.push_back(card);
    ++size_;
  }
  // Queues the buffers of a GC worker's log, newest first.
  void add_log_of_pause(CardLog&& other) {
    other.close();
    std::move(other.queued_.rbegin(), other.queued_.rend(), std::back_inserter(queued_));
    size_ += other.size_;
  }
  // Each thread has a buffer of its own.
  void switch_to(ThreadId thread) {
    if (!open_.empty()) parked_[running_] = std::exchange(open_, {});
    running_ = thread;
    if (auto found = parked_.extract(thread)) open_ = std::move(found.mapped());
  }
  void close_running() {
    if (!open_.empty()) queued_.push_back(std::exchange(open_, {}));
  }
  // Queues the buffers of all threads, lowest first.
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
  std::deque<Buffer> queued_;
  ThreadId running_{};
  Buffer open_;
  std::map<ThreadId, Buffer> parked_;
  std::size_t size_ = 0;
};

}  // namespace gcsim
