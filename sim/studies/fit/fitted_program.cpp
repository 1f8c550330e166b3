#include "sim/studies/fit/fitted_program.h"

#include <algorithm>

namespace gcsim {

double seconds_to_allocate(double bytes, const CostTable& costs) {
  return 1e-12 * bytes * static_cast<double>(costs.allocate_byte.count);
}

// As gently as the log promotes, if that does not take too long, so that the promotion average is not thrown.
double FittedProgram::warm_up() const {
  if (lifetimes.alive_before == 0) return 0;
  const double eden = mean_eden();
  const double promoted = mean_over_scavenges(intervals, [](const Interval& each) { return each.promoted; });
  const double most_collections = std::max(20.0, static_cast<double>(intervals.size()) / 4);
  return std::max(std::min(lifetimes.alive_before / std::max(promoted, 1.0), most_collections) * eden,
                  2 * lifetimes.alive_before);
}

double FittedProgram::mean_eden() const {
  return mean_over_scavenges(intervals, [](const Interval& each) { return each.allocated; });
}

}  // namespace gcsim
