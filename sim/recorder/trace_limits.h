#pragma once

// What a recorded trace is good for.

#include <string_view>

#include "model/units.h"
#include "sim/traces/trace_info.h"

namespace gcsim {

// Deaths are known this many times for each filling of the smallest eden that a trace serves.
inline constexpr std::uint64_t kCollectionsPerEden = 8;
// The least eden that -Xmn4m gives under any collector's defaults.
inline constexpr Bytes kDefaultSmallestEden = 3 * kMiB;
// The least that a JVM allows.
inline constexpr Bytes kSmallestEden = 64 * kKiB;

constexpr Bytes granularity_for(Bytes eden) { return eden / kCollectionsPerEden; }

// Throws an InputError, which says how to record for this eden, if the deaths of the trace `name` are too coarse.
void require_fine_enough(const TraceInfo& info, std::string_view name, Bytes eden);

}  // namespace gcsim
