#pragma once

// What the model refuses to simulate. docs/limits.md lists these for users.

#include <chrono>
#include <cstddef>

#include "model/base/units.h"

namespace gcsim::limits {

inline constexpr Bytes kHeap = 1024 * kGiB;
inline constexpr std::size_t kJvmOptions = 10'000;
inline constexpr unsigned kProcessors = 4096;
inline constexpr unsigned kGcThreads = 1024;
inline constexpr std::size_t kRunningThreads = 1'000'000;
inline constexpr std::size_t kClasses = 10'000'000;
// The clock's 63 bits hold thirty times as much.
inline constexpr std::chrono::years kRunTime{10};

}  // namespace gcsim::limits
