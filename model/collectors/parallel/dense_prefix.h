#pragma once

// Parallel Old leaves the bottom of the old generation where it is if moving it would gain little. The dead space in
// that dense prefix goes on counting as used.

#include <cstddef>
#include <cstdint>
#include <span>

#include "model/base/units.h"
#include "model/config/jvm_setup.h"

namespace gcsim {

inline constexpr Bytes kRegionSize = 512 * kKiB;

// The old generation after marking.
struct RegionSummary {
  std::span<const Bytes> live;  // In each region that is in use. An object counts where its bytes lie.
  Bytes used;
  Bytes capacity;
};

// The regions in the prefix that leaves no dead space.
std::size_t solid_prefix(const RegionSummary& old);
// The regions in the prefix that reclaims the most for its work.
std::size_t dense_prefix(const RegionSummary& old, const Flags& flags);
// JDK 25's: the regions below the old generation's top in which at most this share of its capacity is dead.
std::size_t prefix_wasting(unsigned percent, const RegionSummary& old);

// Now and then all is compacted though nobody asked for it, so that dead space does not stay for ever.
class MaximumCompactionSchedule {
 public:
  // Whether full collection number `collection`, counted from 1, leaves no dead space.
  bool decide(std::uint64_t collection, bool asked_for, const JvmSetup& jvm) {
    // A JVM with a permanent generation decides for that one first. When the interval has passed, that decision starts
    // it anew, so the old generation never sees it pass.
    const bool overdue =
        !jvm.jdk.has_permanent_generation() && collection - latest_ > jvm.flags.heap_maximum_compaction_interval;
    const bool is_first = jvm.jdk.parallel.compaction == ParallelCompaction::by_regions &&
                          collection == jvm.flags.heap_first_maximum_compaction_count;
    const bool maximum = asked_for || overdue || is_first;
    if (maximum) latest_ = collection;
    return maximum;
  }

 private:
  std::uint64_t latest_ = 0;
};

}  // namespace gcsim
