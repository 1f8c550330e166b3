#pragma once

#include <algorithm>
#include <cstdint>

#include "model/base/layout.h"
#include "model/base/units.h"
#include "model/config/jvm_setup.h"
#include "model/spaces/tlab.h"
#include "model/stats/averages.h"

namespace gcsim {

// What became of the survivor buffers of one collection, over all workers.
struct PlabUsage {
  Words allocated;
  Words wasted;  // The tails of the buffers that were given up.
  Words unused;  // What is left of each worker's last buffer.
};

constexpr Words min_plab_size(const JvmSetup& jvm) {
  return std::max(to_words(jvm.flags.min_tlab_size), jvm.layout.smallest_instance()) + jvm.layout.smallest_array();
}

// The size of ParNew's survivor buffers. The more that the last ones left empty, the more refills it aims at.
class PLABStats {
 public:
  explicit PLABStats(const JvmSetup& jvm)
      : jvm_(jvm), desired_size_(jvm.flags.young_plab_size), average_(jvm.flags.plab_weight) {}

  [[nodiscard]] Words desired_size(unsigned workers) const {
    return is_of_all_workers() ? within_limits(desired_size_ / workers) : desired_size_;
  }

  // Models PLABStats::adjust_desired_plab_sz.
  void adjust(PlabUsage usage, unsigned workers) {
    const Flags& flags = jvm_.flags;
    if (!flags.resize_plab) return;
    const Words allocated = std::max(usage.allocated, Words{1});
    const double unused_share = as_number(usage.unused) / as_number(allocated);
    const auto refills =
        static_cast<std::uint64_t>(unused_share * flags.target_survivor_ratio / flags.target_plab_waste_pct);
    const Words used = allocated - usage.wasted - usage.unused;
    const Words per_refill = used / (std::max<std::uint64_t>(refills, 1) * (is_of_all_workers() ? 1 : workers));
    average_.sample(static_cast<float>(per_refill.count));
    desired_size_ = within_limits(Words{static_cast<std::uint64_t>(average_.average())});
  }

 private:
  [[nodiscard]] bool is_of_all_workers() const { return jvm_.jdk.cms.par_new_sizes_plabs_together; }
  [[nodiscard]] Words within_limits(Words size) const {
    return std::min(std::max(size, min_plab_size(jvm_)), kLargestBuffer);
  }

  const JvmSetup& jvm_;
  Words desired_size_;
  AdaptiveWeightedAverage average_;
};

}  // namespace gcsim
