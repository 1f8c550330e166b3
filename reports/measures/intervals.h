#pragma once

#include <cstddef>
#include <optional>
#include <span>

namespace gcsim {

// A mean and its 95% confidence interval. One value has no spread, and none has no mean.
struct Estimate {
  std::size_t count = 0;
  std::optional<double> mean;
  std::optional<double> deviation;
  std::optional<double> low;
  std::optional<double> high;
};

// With Student's t interval.
Estimate estimate_mean(std::span<const double> values);
// Of values above 0, with Student's t interval of their logarithms. It has no deviation.
Estimate estimate_geometric_mean(std::span<const double> values);
// There is at least one value.
double geometric_mean(std::span<const double> values);
// For values that are 0 or 1, with Wilson's score interval, which does not shrink to nothing when all agree.
Estimate estimate_share(std::span<const double> values);
// For the differences of pairs of such values, which are -1, 0 or 1, with Tango's score interval, for the same reason.
Estimate estimate_share_difference(std::span<const double> differences);

}  // namespace gcsim
