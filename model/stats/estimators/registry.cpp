#include <algorithm>
#include <array>
#include <vector>

#include "model/stats/estimator.h"

namespace gcsim {

// A line for each estimator, with the name of its class.
constexpr std::array kRegistered{
    &spec_of<class HotSpotAverage>,
    &spec_of<class DecayingMargin>,
    &spec_of<class WindowPercentile>,
    &spec_of<class Survival>,
};

std::span<const EstimatorSpec> estimators() {
  static const std::vector<EstimatorSpec> specs = [] {
    std::vector<EstimatorSpec> all(kRegistered.size());
    std::ranges::transform(kRegistered, all.begin(), [](auto describe) { return describe(); });
    return all;
  }();
  return specs;
}

}  // namespace gcsim
