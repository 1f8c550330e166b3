#pragma once

#include <cstdint>

#include "model/flags/flags.h"
#include "model/units.h"

namespace gcsim {

// The whole heap as it was at the JVM's start, or after the last full collection or sweep. Young collections do not
// update it. Models Universe::update_heap_info_at_gc.
struct HeapAtLastGc {
  Bytes used;
  Bytes capacity;
};

// How long a soft reference may go unused before a collection clears it. Models the subclasses of ReferencePolicy.
class SoftReferencePolicy {
 public:
  static constexpr SoftReferencePolicy always_clear() { return SoftReferencePolicy(0); }
  static constexpr SoftReferencePolicy never_clear() { return SoftReferencePolicy(kUnlimited); }
  // The server VM's, and so the one that the collectors use.
  static constexpr SoftReferencePolicy lru_max_heap(const Flags& flags, HeapAtLastGc heap) {
    return lru(excess(flags.max_heap_size, heap.used), flags);
  }
  // The client VM's.
  static constexpr SoftReferencePolicy lru_current_heap(const Flags& flags, HeapAtLastGc heap) {
    return lru(excess(heap.capacity, heap.used), flags);
  }

  [[nodiscard]] constexpr bool should_clear(std::uint64_t age_ms) const { return age_ms >= clearing_age_ms_; }

 private:
  explicit constexpr SoftReferencePolicy(std::uint64_t clearing_age_ms) : clearing_age_ms_(clearing_age_ms) {}

  static constexpr SoftReferencePolicy lru(Bytes free, const Flags& flags) {
    const std::uint64_t megabytes = free / kMiB;
    if (megabytes != 0 && flags.soft_ref_lru_policy_ms_per_mb >= kUnlimited / megabytes) return never_clear();
    return SoftReferencePolicy(megabytes * flags.soft_ref_lru_policy_ms_per_mb + 1);
  }

  std::uint64_t clearing_age_ms_;
};

}  // namespace gcsim
