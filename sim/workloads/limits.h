#pragma once

// The limits on a generated workload. docs/limits.md lists them for users.

#include <chrono>
#include <cstddef>
#include <cstdint>

#include "model/base/units.h"
#include "sim/system/limits.h"

namespace gcsim::limits {

inline constexpr std::size_t kWorkloadValues = 100'000;
inline constexpr std::size_t kMixEntries = 1'000'000;
inline constexpr Bytes kWorkloadBytes = kJsonSize;
inline constexpr std::uint64_t kWorkloadObjects = 100'000'000'000;
inline constexpr std::chrono::days kWorkloadTime = kJsonTime;
inline constexpr std::uint64_t kPhasesRun = 100'000'000;
inline constexpr std::uint32_t kWorkloadThreads = 100'000;
inline constexpr std::size_t kThreadGroups = 100;
inline constexpr std::uint32_t kCacheEntries = 1U << 28;

}  // namespace gcsim::limits
