#include "model/collectors/parallel/gc_costs.h"

namespace gcsim {

void LinearLeastSquareFit::add(double x, double y) {
  ++points_;
  sum_x_ += x;
  sum_y_ += y;
  sum_xx_ += x * x;
  sum_xy_ += x * y;
  const double spread = points_ * sum_xx_ - sum_x_ * sum_x_;
  if (spread != 0) slope_ = (points_ * sum_xy_ - sum_x_ * sum_y_) / spread;
}

CollectionTimes::CollectionTimes(const Flags& flags)
    : pause_(flags.adaptive_time_weight, flags.pause_padding),
      cost_(flags.adaptive_time_weight),
      interval_(flags.adaptive_time_weight) {}

void CollectionTimes::begin(const VirtualClock& clock) {
  gap_ = last_edge_.seconds(clock);
  last_edge_.update(clock);
}

// Models minor_collection_end and major_collection_end.
void CollectionTimes::end(const VirtualClock& clock, Bytes size, bool sampled) {
  const double pause = last_edge_.seconds(clock);
  last_edge_.update(clock);
  if (!sampled) return;
  pause_.sample(static_cast<float>(pause));
  pause_by_size_.add(as_number(size) / as_number(kMiB), pause * 1000);
  if (gap_ > 0 && pause > 0) {
    cost_.sample(static_cast<float>(pause / (gap_ + pause)));
    interval_.sample(static_cast<float>(gap_ + pause));
  }
}

GcCosts::OfKind CollectionTimes::costs() const {
  return {.cost = cost_.average(),
          .padded_pause = pause_.padded_average(),
          .pause_follows_size = pause_by_size_.slope() >= 0,
          .pause_samples = pause_.count(),
          .cost_samples = cost_.count()};
}

// Models AdaptiveSizePolicy::decaying_gc_cost.
double CollectionTimes::decayed_cost(const VirtualClock& clock, unsigned patience) const {
  const double cost = cost_.average();
  const double expected_within = static_cast<double>(patience) * interval_.average();
  const double waited = last_edge_.seconds(clock);
  return expected_within > 0 && waited > expected_within ? cost * expected_within / waited : cost;
}

GcCosts gc_costs(const CollectionTimes& minor, const CollectionTimes& major, const VirtualClock& clock,
                 const Flags& flags) {
  const unsigned patience =
      flags.use_adaptive_size_decay_major_gc_cost ? flags.adaptive_size_major_gc_decay_time_scale : 0;
  return {.minor = minor.costs(), .major = major.costs(), .decayed_major_cost = major.decayed_cost(clock, patience)};
}

}  // namespace gcsim
