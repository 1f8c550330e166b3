#pragma once

// The limits on a trace. docs/limits.md lists them for users.

#include <cstddef>

#include "model/base/units.h"

namespace gcsim::limits {

inline constexpr std::size_t kTraceNotes = 1000;
inline constexpr Bytes kTraceNotesSize = 4 * kMiB;
inline constexpr std::size_t kNamedThreadRanges = 1000;
inline constexpr unsigned kJdkVersion = 999;
inline constexpr std::size_t kFieldsOfType = 65'535;    // A class file can declare no more.
inline constexpr Picoseconds kPageCost{1'000'000'000};  // A millisecond.

}  // namespace gcsim::limits
