#pragma once

// The times that the adaptive size policy steers by. AdaptiveTimeWeight smooths them, not AdaptiveSizePolicyWeight.

#include <algorithm>
#include <cstdint>

#include "model/base/units.h"
#include "model/config/flags.h"
#include "model/stats/averages.h"
#include "model/time/timers.h"
#include "model/time/virtual_clock.h"

namespace gcsim {

struct GcCosts {
  struct OfKind {
    double cost = 0;                 // The share of time that these collections take.
    double padded_pause = 0;         // In seconds.
    bool pause_follows_size = true;  // So far, a smaller generation has not meant a longer pause.
    std::uint64_t pause_samples = 0;
    std::uint64_t cost_samples = 0;
  };

  OfKind minor;
  OfKind major;
  double decayed_major_cost = 0;  // It fades when full collections have stopped coming.

  [[nodiscard]] double total() const { return std::min(1.0, minor.cost + major.cost); }
  [[nodiscard]] double decayed_total() const { return std::min(1.0, minor.cost + decayed_major_cost); }
};

// The slope of an unweighted least-squares line through all points so far.
class LinearLeastSquareFit {
 public:
  void add(double x, double y);
  [[nodiscard]] double slope() const { return slope_; }

 private:
  double points_ = 0;
  double sum_x_ = 0;
  double sum_y_ = 0;
  double sum_xx_ = 0;
  double sum_xy_ = 0;
  double slope_ = 0;
};

// Times the collections of one kind, and the gaps between them.
class CollectionTimes {
 public:
  explicit CollectionTimes(const Flags& flags);

  void begin(const VirtualClock& clock);
  // `size` is what the policy would shrink to shorten such a pause. Unless it is `sampled`, only the next gap starts.
  void end(const VirtualClock& clock, Bytes size, bool sampled);

  [[nodiscard]] GcCosts::OfKind costs() const;
  // The cost, scaled down once none has come for `patience` average intervals. 0 turns that off.
  [[nodiscard]] double decayed_cost(const VirtualClock& clock, unsigned patience) const;

 private:
  TimeStamp last_edge_;  // The latest start or end.
  double gap_ = 0;       // Before the latest start, in seconds.
  AdaptivePaddedAverage pause_;
  AdaptiveWeightedAverage cost_;
  AdaptiveWeightedAverage interval_;
  LinearLeastSquareFit pause_by_size_;
};

GcCosts gc_costs(const CollectionTimes& minor, const CollectionTimes& major, const VirtualClock& clock,
                 const Flags& flags);

}  // namespace gcsim
