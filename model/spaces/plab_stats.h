#pragma once

#include <algorithm>
#include <cstdint>

#include "model/base/layout.h"
#include "model/base/units.h"
#include "model/config/flags.h"
#include "model/spaces/tlab.h"
#include "model/stats/averages.h"

namespace gcsim {

// What became of the survivor buffers of one collection, over all workers.
struct PlabUsage {
  Words allocated;
  Words wasted;  // The tails of the buffers that were given up.
  Words unused;  // The room left in each worker's last buffer.
};

constexpr Words min_plab_size(const Flags& flags) {
  return std::max(to_words(flags.min_tlab_size), kSmallestObject) + kSmallestObject;
}

// The size of ParNew's survivor buffers. The more that the last ones left empty, the more refills it aims at.
class PLABStats {
 public:
  explicit PLABStats(const Flags& flags) : desired_size_(flags.young_plab_size), average_(flags.plab_weight) {}

  [[nodiscard]] Words desired_size() const { return desired_size_; }

  // Models PLABStats::adjust_desired_plab_sz.
  void adjust(PlabUsage usage, unsigned workers, const Flags& flags) {
    if (!flags.resize_plab) return;
    const Words allocated = std::max(usage.allocated, Words{1});
    const double unused_share = static_cast<double>(usage.unused.count) / static_cast<double>(allocated.count);
    const auto refills =
        static_cast<std::uint64_t>(unused_share * flags.target_survivor_ratio / flags.target_plab_waste_pct);
    const Words used = allocated - usage.wasted - usage.unused;
    const Words per_refill = used / (std::max<std::uint64_t>(refills, 1) * workers);
    average_.sample(static_cast<float>(per_refill.count));
    const Words average{static_cast<std::uint64_t>(average_.average())};
    desired_size_ = std::min(std::max(average, min_plab_size(flags)), kLargestBuffer);
  }

 private:
  Words desired_size_;
  AdaptiveWeightedAverage average_;
};

}  // namespace gcsim
