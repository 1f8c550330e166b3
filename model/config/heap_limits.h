#pragma once

#include "model/base/units.h"
#include "model/config/jdks/jdk.h"

namespace gcsim {

inline constexpr Bytes kPageSize = 4 * kKiB;
inline constexpr Bytes kHeapAlignment = 2 * kMiB;  // What one page of the card table covers.

// In a larger heap a JVM has 8-byte pointers.
constexpr Bytes largest_compressed_heap(const Jdk& jdk, Bytes alignment = kHeapAlignment) {
  constexpr Bytes kMaxPermSize{87241520};
  return 32 * kGiB - (jdk.has_permanent_generation() ? align_up(kMaxPermSize, alignment) : alignment);
}

}  // namespace gcsim
