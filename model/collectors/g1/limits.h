#pragma once

// docs/limits.md lists this for users.

#include <cstdint>

namespace gcsim::limits {

// One event of a trace can be years of idling.
inline constexpr std::uint64_t kPeriodicCollections = 1'000'000;

}  // namespace gcsim::limits
