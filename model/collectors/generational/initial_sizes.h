#pragma once

// How large the generations are when a JVM starts, and how large they may become.

#include <algorithm>
#include <optional>

#include "model/base/units.h"
#include "model/config/heap_limits.h"

namespace gcsim {

class Ergonomics;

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

// What a collector wants of its generations.
struct GenerationPolicy {
  Bytes alignment = kGenerationAlignment;
  Bytes (*survivor_size)(Bytes young, unsigned ratio) = serial_survivor_size;
  unsigned survivor_ratio = 0;
  std::optional<Bytes> preferred_young{};  // The most that it would choose, if the flags leave that open.
  bool needs_old_generation = false;       // From the start.
};

// Sets the geometry, and the size flags' final values. Throws InputError if a JVM would refuse the sizes.
void size_generations(Ergonomics& jvm, const GenerationPolicy& policy);

}  // namespace gcsim
