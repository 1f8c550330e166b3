#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <vector>

#include <gtest/gtest.h>

#include "sim/traces/events/event.h"

namespace gcsim {

// Follows a trace by brute force, and fails the test at an event that breaks the format's rules.
class StrictHeap {
 public:
  void apply(const Event& event) {
    switch (event.kind) {
      case EventKind::instance:
      case EventKind::array:
        slots_[event.subject].resize(event.detail);
        holds_.insert(event.subject);
        break;
      case EventKind::ref:
        expect_reachable(event.operand);
        slots_[event.subject];
        holds_.insert(event.subject);
        break;
      case EventKind::store:
        expect_reachable(event.subject);
        if (event.operand != 0) expect_reachable(event.operand);
        slots_.at(event.subject).at(event.detail) = event.operand;
        break;
      case EventKind::hold:
        expect_reachable(event.subject);
        holds_.insert(event.subject);
        break;
      case EventKind::drop:
        ASSERT_TRUE(holds_.contains(event.subject)) << event.subject;
        holds_.erase(holds_.find(event.subject));
        break;
      case EventKind::keep: expect_reachable(event.operand); [[fallthrough]];
      case EventKind::clear: expect_reachable(event.subject); break;
      default: break;
    }
  }

  [[nodiscard]] std::set<std::uint64_t> reachable() const {
    std::set<std::uint64_t> found;
    for (std::vector<std::uint64_t> pending(holds_.begin(), holds_.end()); !pending.empty();) {
      const std::uint64_t id = pending.back();
      pending.pop_back();
      if (id != 0 && found.insert(id).second) pending.insert(pending.end(), slots(id).begin(), slots(id).end());
    }
    return found;
  }

  [[nodiscard]] const std::vector<std::uint64_t>& slots(std::uint64_t id) const { return slots_.at(id); }

 private:
  void expect_reachable(std::uint64_t id) const { EXPECT_TRUE(holds_.contains(id) || reachable().contains(id)) << id; }

  std::map<std::uint64_t, std::vector<std::uint64_t>> slots_;
  std::multiset<std::uint64_t> holds_;
};

}  // namespace gcsim
