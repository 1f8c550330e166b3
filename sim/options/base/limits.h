#pragma once

// The limits on a file of options. docs/limits.md lists them for users.

#include <cstddef>

#include "model/base/units.h"

namespace gcsim::limits {

inline constexpr Bytes kOptionsFile = 16 * kMiB;
inline constexpr std::size_t kOptionsDepth = 100;
inline constexpr Bytes kExpandedOptions = 256 * kMiB;
inline constexpr std::size_t kArgumentFiles = 100;

}  // namespace gcsim::limits
