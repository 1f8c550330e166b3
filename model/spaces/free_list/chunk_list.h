#pragma once

#include <cstdint>
#include <deque>

#include "model/base/units.h"

namespace gcsim {

// The starts of the free chunks of one size, in the order in which they will be handed out. The sweep takes chunks out
// of the middle, so each has a ticket that finds it in constant time, and leaves a hole when it goes.
class ChunkList {
 public:
  using Ticket = std::int64_t;

  [[nodiscard]] std::int64_t count() const { return count_; }
  [[nodiscard]] bool empty() const { return count_ == 0; }

  Ticket push_front(Words start) {
    starts_.push_front(start);
    ++count_;
    return --front_ticket_;
  }

  Ticket push_back(Words start) {
    starts_.push_back(start);
    ++count_;
    return front_ticket_ + std::ssize(starts_) - 1;
  }

  Words pop_front() {
    Words start = kHole;
    for (; start == kHole; ++front_ticket_) {
      start = starts_.front();
      starts_.pop_front();
    }
    --count_;
    return start;
  }

  // Whether the chunk that was given this ticket is still here.
  [[nodiscard]] bool holds(Ticket ticket, Words start) const {
    const std::int64_t index = ticket - front_ticket_;
    return index >= 0 && index < std::ssize(starts_) && starts_[index] == start;
  }

  void erase(Ticket ticket) {
    starts_[ticket - front_ticket_] = kHole;
    --count_;
  }

  // Voids all tickets.
  void close_holes() { std::erase(starts_, kHole); }

  template <class Visit>
  void for_each(Visit visit) const {
    Ticket ticket = front_ticket_;
    for (const Words start : starts_) {
      if (start != kHole) visit(start, ticket);
      ++ticket;
    }
  }

 private:
  static constexpr Words kHole{~std::uint64_t{0}};

  std::deque<Words> starts_;
  Ticket front_ticket_ = 0;
  std::int64_t count_ = 0;
};

}  // namespace gcsim
