#pragma once

#include <algorithm>

#include "model/base/units.h"
#include "model/config/flags.h"
#include "model/events/records.h"

namespace gcsim {

constexpr Bytes desired_survivor_size(Bytes survivor_capacity, const Flags& flags) {
  return to_bytes(to_words(survivor_capacity) * flags.target_survivor_ratio / 100);
}

// The first age at which the survivors so far outgrow their share of the space: from the next young collection on,
// objects that old are promoted. Models ageTable::compute_tenuring_threshold.
constexpr unsigned compute_tenuring_threshold(const BytesByAge& ages, Bytes desired_size, const Flags& flags) {
  Bytes total;
  unsigned age = 1;
  for (; age <= kMaxAge; ++age) {
    total += ages[age];
    if (total > desired_size) break;
  }
  return std::min(age, flags.max_tenuring_threshold);
}

}  // namespace gcsim
