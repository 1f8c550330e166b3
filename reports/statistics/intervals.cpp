#include "reports/statistics/intervals.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include <boost/math/distributions/students_t.hpp>

namespace gcsim {
namespace {

// To six decimals, so that the last bits of the host's mathematics library cannot reach a result.
double t_quantile(std::size_t degrees_of_freedom) {
  using InDoubles = boost::math::policies::policy<boost::math::policies::promote_double<false>>;
  const boost::math::students_t_distribution<double, InDoubles> t(static_cast<double>(degrees_of_freedom));
  return std::round(quantile(t, 0.975) * 1e6) / 1e6;
}

}  // namespace

Estimate estimate_mean(std::span<const double> values) {
  if (values.empty()) return {};
  if (values.size() == 1) return {.count = 1, .mean = values.front()};
  const auto n = static_cast<double>(values.size());
  // Counted from the first, so that equal values have exactly that mean.
  const auto add_offset = [&](double sum, double value) { return sum + (value - values.front()); };
  const double mean = values.front() + std::accumulate(values.begin(), values.end(), 0.0, add_offset) / n;
  const auto add_square = [&](double sum, double value) { return sum + (value - mean) * (value - mean); };
  const double deviation = std::sqrt(std::accumulate(values.begin(), values.end(), 0.0, add_square) / (n - 1));
  const double reach = deviation == 0 ? 0 : t_quantile(values.size() - 1) * deviation / std::sqrt(n);
  return {values.size(), mean, deviation, mean - reach, mean + reach};
}

Estimate estimate_share(std::span<const double> values) {
  constexpr double kZ = 1.959964;
  Estimate estimate = estimate_mean(values);
  if (values.size() < 2) return estimate;
  const auto n = static_cast<double>(values.size());
  const double ones = std::accumulate(values.begin(), values.end(), 0.0);
  const double centre = (ones + kZ * kZ / 2) / (n + kZ * kZ);
  const double reach = kZ * std::sqrt(ones * (n - ones) / n + kZ * kZ / 4) / (n + kZ * kZ);
  estimate.mean = ones / n;
  estimate.low = ones == 0 ? 0 : centre - reach;
  estimate.high = ones == n ? 1 : centre + reach;
  return estimate;
}

}  // namespace gcsim
