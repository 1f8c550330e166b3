#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "model/base/units.h"
#include "model/config/jvm_setup.h"

namespace gcsim {

inline constexpr Bytes kPageSize = 4 * kKiB;
inline constexpr Bytes kHeapAlignment = 2 * kMiB;  // What one page of the card table covers.
// Under Serial and CMS.
inline constexpr Bytes kGenerationAlignment = 64 * kKiB;
inline constexpr Bytes kSpaceAlignment = 64 * kKiB;
// Under Parallel, for generations and spaces alike.
inline constexpr Bytes kParallelAlignment = 512 * kKiB;

// Under Serial and CMS, the ratio is that of eden to one survivor space. Models
// DefNewGeneration::compute_survivor_size.
constexpr Bytes serial_survivor_size(Bytes young, unsigned ratio) {
  return std::max(align_down(young / (ratio + 2ULL), kSpaceAlignment), kSpaceAlignment);
}

// Under Parallel, it is that of the whole generation to one survivor space.
constexpr Bytes parallel_survivor_size(Bytes young, unsigned ratio) {
  return std::max(align_down(young / ratio, kParallelAlignment), kParallelAlignment);
}

// In a larger heap a JVM has 8-byte pointers, which the model lacks.
Bytes largest_compressed_heap(const Jdk& jdk);

struct Request;

// Sets the geometry, and the size flags' final values, for the collector that `setup` names. Throws InputError if a
// JVM would refuse the sizes.
void size_heap(const Request& request, JvmSetup& setup, std::vector<std::string>& warnings);

}  // namespace gcsim
