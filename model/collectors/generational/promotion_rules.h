#pragma once

// The decisions between a young and a full collection that turn on promotion or on its average. Each returns the reason
// to collect fully, if there is one.

#include <algorithm>
#include <optional>

#include "model/base/units.h"
#include "model/collectors/generational/rules.h"
#include "model/events/reason.h"

namespace gcsim {

// Room for a typical promotion is enough: waiting for room for the whole young generation would turn most young
// collections into full ones. The price is that one can fail halfway. Fragmentation is ignored.
// Models promotion_attempt_is_safe of TenuredGeneration and ConcurrentMarkSweepGeneration.
constexpr std::optional<Reason> refuse_young_collection(Bytes old_available, Bytes padded_average, Bytes young_used) {
  if (old_available >= std::min(padded_average, young_used)) return std::nullopt;
  return Reason{rule::kPromotionUnsafe, {old_available.count, padded_average.count, young_used.count}};
}

// Serial collects fully after a young collection that all but filled the old generation, or made it grow. Models
// TenuredGeneration::should_collect.
constexpr std::optional<Reason> full_after_young_step(Bytes old_free, Bytes capacity_before, Bytes capacity) {
  constexpr Bytes kLeastFree{10'000};
  if (old_free < kLeastFree) return Reason{rule::kOldNearlyFull, {old_free.count, kLeastFree.count}};
  if (capacity > capacity_before) return Reason{rule::kOldGrew, {capacity_before.count, capacity.count}};
  return std::nullopt;
}

// Parallel is stricter: a tie does not count, and before JDK 21 neither does room to grow. Models
// PSScavenge::should_attempt_scavenge.
constexpr std::optional<Reason> skip_scavenge(Bytes old_free, Bytes padded_average, Bytes young_used) {
  if (std::min(padded_average, young_used) < old_free) return std::nullopt;
  return Reason{rule::kScavengeSkipped, {old_free.count, padded_average.count, young_used.count}};
}

// Parallel looks ahead after each scavenge, comparing floats. Models PSAdaptiveSizePolicy::should_full_GC.
constexpr std::optional<Reason> full_after_scavenge(Bytes old_free, Bytes padded_average) {
  if (static_cast<float>(padded_average.count) <= static_cast<float>(old_free.count)) return std::nullopt;
  return Reason{rule::kAverageExceedsFree, {old_free.count, padded_average.count}};
}

}  // namespace gcsim
