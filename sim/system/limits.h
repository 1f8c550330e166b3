#pragma once

// What gcsim refuses to read. docs/limits.md lists these for users.

#include <chrono>
#include <cstddef>
#include <cstdint>

#include "model/base/limits.h"

namespace gcsim::limits {

// Traces, logs and files of options.
inline constexpr Bytes kLine = kMiB;
inline constexpr int kCompressionLayers = 2;
inline constexpr std::size_t kTraceNotes = 1000;
inline constexpr Bytes kTraceNotesSize = 4 * kMiB;
inline constexpr std::size_t kFieldsOfType = 65'535;  // A class file can declare no more.
inline constexpr std::size_t kLoggedEntries = 4'000'000;
inline constexpr std::size_t kLogPieces = 100'000;

// Files of options.
inline constexpr Bytes kOptionsFile = 16 * kMiB;
inline constexpr std::size_t kOptionsDepth = 100;
inline constexpr Bytes kExpandedOptions = 256 * kMiB;
inline constexpr std::size_t kArgumentFiles = 100;

// Scenarios and files of costs.
inline constexpr Bytes kJsonFile = 16 * kMiB;
inline constexpr std::size_t kJsonDepth = 100;
inline constexpr std::size_t kJsonKeys = 10'000;  // Finding a key takes time in proportion to their number.
inline constexpr std::size_t kJsonValues = 1'000'000;
inline constexpr std::size_t kRuns = 100'000;
inline constexpr std::size_t kAxes = 100;
inline constexpr Bytes kAllSettingsAsJson = kGiB;
inline constexpr std::chrono::days kCostOfWholeHeap{30};  // Sums of picoseconds wrap round at 213 days.

// Generated workloads.
inline constexpr std::size_t kWorkloadValues = 100'000;
inline constexpr std::size_t kMixEntries = 1'000'000;
inline constexpr Bytes kWorkloadBytes = kGiB * 1024 * 1024;
inline constexpr std::uint64_t kWorkloadObjects = 100'000'000'000;
inline constexpr std::chrono::days kWorkloadTime{100};
inline constexpr std::uint64_t kPhasesRun = 100'000'000;
inline constexpr std::uint32_t kWorkloadThreads = 100'000;
inline constexpr std::size_t kThreadGroups = 100;
inline constexpr std::uint32_t kCacheEntries = 1U << 28;

}  // namespace gcsim::limits
