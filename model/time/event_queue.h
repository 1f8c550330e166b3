#pragma once

#include <algorithm>
#include <cstdint>
#include <tuple>
#include <vector>

#include "model/units.h"

namespace gcsim {

// What is due to happen beside the program. Events at one moment come out in the order in which they were scheduled.
template <class Event>
class EventQueue {
 public:
  void schedule(Duration when, Event event) {
    entries_.push_back({when, scheduled_++, event});
    std::ranges::push_heap(entries_, later);
  }

  // The moment of the first event; the end of time if there is none.
  [[nodiscard]] Duration next_due() const { return entries_.empty() ? Duration::max() : entries_.front().when; }

  Event pop() {
    std::ranges::pop_heap(entries_, later);
    const Event event = entries_.back().event;
    entries_.pop_back();
    return event;
  }

  void clear() { entries_.clear(); }

 private:
  struct Entry {
    Duration when;
    std::uint64_t order;
    Event event;
  };

  static bool later(const Entry& a, const Entry& b) { return std::tie(a.when, a.order) > std::tie(b.when, b.order); }

  std::vector<Entry> entries_;
  std::uint64_t scheduled_ = 0;
};

}  // namespace gcsim
