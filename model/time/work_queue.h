#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "model/base/ids.h"

namespace gcsim {

// An object to scan, one of its pointers, or the rest of it from that pointer on. The collector says which.
struct WorkItem {
  // In `index`, for an evacuation: the item is what is left of an array, and the other bits say where that ends or
  // begins.
  static constexpr std::uint32_t kRestOfArray = std::uint32_t{1} << 31U;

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

  // For an evacuation, which empties the overflow stack and the queue in turns, each to its end, but leaves `floor`
  // entries in the queue. With `refills`, what overflowed goes back into the queue while that has room. Returns false
  // if there is nothing to do; otherwise it has moved one entry, or given one to `take`.
  template <class Take>
  bool drain_one(std::size_t floor, bool refills, Take take) {
    const bool is_drained = size() <= floor;
    emptying_overflow_ = (emptying_overflow_ || is_drained) && has_overflow();
    if (!emptying_overflow_ && is_drained) {
      emptying_overflow_ = true;
      return false;
    }
    const WorkItem item = emptying_overflow_ ? pop_overflow() : pop();
    if (emptying_overflow_ && refills && size() < kCapacity) {
      push(item);
    } else {
      take(item);
    }
    return true;
  }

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
  bool emptying_overflow_ = true;
};

}  // namespace gcsim
