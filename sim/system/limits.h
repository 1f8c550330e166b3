#pragma once

// The limits on files, whatever they hold. docs/limits.md lists them for users.

#include <chrono>
#include <cstddef>

#include "model/base/units.h"

namespace gcsim::limits {

inline constexpr Bytes kLine = kMiB;
inline constexpr int kCompressionLayers = 2;
inline constexpr Bytes kJsonFile = 16 * kMiB;
inline constexpr std::size_t kJsonDepth = 100;
inline constexpr std::size_t kJsonKeys = 10'000;  // Finding a key takes time in proportion to their number.
inline constexpr std::size_t kJsonValues = 1'000'000;
// These two hold for a key that names no limit of its own.
inline constexpr Bytes kJsonSize = kGiB * 1024 * 1024;
inline constexpr std::chrono::days kJsonTime{100};

}  // namespace gcsim::limits
