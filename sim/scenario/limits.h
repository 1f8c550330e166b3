#pragma once

// The limits on a scenario. docs/limits.md lists them for users.

#include <chrono>
#include <cstddef>

#include "model/base/units.h"

namespace gcsim::limits {

inline constexpr std::size_t kRuns = 100'000;
inline constexpr std::size_t kAxes = 100;
inline constexpr Bytes kAllSettingsAsJson = kGiB;
inline constexpr std::chrono::days kCostOfWholeHeap{30};  // Sums of picoseconds wrap round at 213 days.
inline constexpr double kCostFactor = 1e9;

}  // namespace gcsim::limits
