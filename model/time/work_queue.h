#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "model/base/ids.h"

namespace gcsim {

// An object to scan, one of its pointers, or the rest of it from that pointer on. The collector says which.
struct WorkItem {
  Oop object = Oop::null;
  std::uint32_t index = 0;
};

// A worker's double-ended queue: the owner works at the newest end, and thieves take the oldest. What does not fit goes
// to an overflow stack that cannot be stolen from. Models OverflowTaskQueue.
class WorkQueue {
 public:
  static constexpr std::size_t kCapacity = (std::size_t{1} << 17U) - 2;

  void push(WorkItem item) { (size() < kCapacity ? items_ : overflow_).push_back(item); }
  // Of a queue whose `size` is not 0.
  WorkItem pop() { return take_last(items_); }
  WorkItem pop_overflow() { return take_last(overflow_); }
  // The newest of all, so that queue and overflow together are one stack.
  WorkItem pop_newest() { return has_overflow() ? pop_overflow() : pop(); }

  WorkItem steal() {
    const WorkItem item = items_[stolen_++];
    if (2 * stolen_ >= items_.size()) {
      items_.erase(items_.begin(), items_.begin() + static_cast<std::ptrdiff_t>(stolen_));
      stolen_ = 0;
    }
    return item;
  }

  // Without the overflow.
  [[nodiscard]] std::size_t size() const { return items_.size() - stolen_; }
  [[nodiscard]] bool has_overflow() const { return !overflow_.empty(); }
  [[nodiscard]] bool empty() const { return size() == 0 && !has_overflow(); }

 private:
  static WorkItem take_last(std::vector<WorkItem>& items) {
    const WorkItem item = items.back();
    items.pop_back();
    return item;
  }

  std::vector<WorkItem> items_;
  std::size_t stolen_ = 0;
  std::vector<WorkItem> overflow_;
};

}  // namespace gcsim
