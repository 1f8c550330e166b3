#pragma once

// The limits on a GC log. docs/limits.md lists them for users.

#include <cstddef>

namespace gcsim::limits {

inline constexpr std::size_t kLoggedEntries = 4'000'000;
inline constexpr std::size_t kLogSegments = 100'000;

}  // namespace gcsim::limits
