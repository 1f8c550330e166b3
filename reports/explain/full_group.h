#pragma once

#include <algorithm>
#include <functional>
#include <optional>
#include <vector>

#include "reports/explain/diagnosis.h"

namespace gcsim {

// Full collections with the same diagnosis; there is at least one. `get` is a member of one, or a function of one.
struct FullGroup {
  const ExplainedRun& run;
  std::vector<const FullCollection*> members;

  [[nodiscard]] Diagnosis diagnosis() const { return members.front()->diagnosis; }
  template <class Get>
  [[nodiscard]] double total(Get get) const {
    double sum = 0;
    for (const FullCollection* const full : members) sum += std::invoke(get, *full);
    return sum;
  }
  template <class Get>
  [[nodiscard]] double mean(Get get) const {
    return total(get) / static_cast<double>(members.size());
  }
  // Of those that have it. 0 if none does.
  template <class Get>
  [[nodiscard]] double most(Get get) const {
    double largest = 0;
    for (const FullCollection* const full : members) {
      largest = std::max(largest, std::optional<double>(std::invoke(get, *full)).value_or(0));
    }
    return largest;
  }
  [[nodiscard]] double most_of(Operand which) const {
    return most([&](const FullCollection& full) { return full.operand(which); });
  }
  [[nodiscard]] bool has(Rule rule) const {
    return std::ranges::any_of(members, [&](const FullCollection* full) { return full->rule == rule; });
  }
};

}  // namespace gcsim
