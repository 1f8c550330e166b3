#include "reports/measures/intervals.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

#include <boost/math/distributions/students_t.hpp>

namespace gcsim {
namespace {

constexpr double kZ = 1.959964;

// To six decimals, so that the last bits of the host's mathematics library cannot reach a result.
double t_quantile(std::size_t degrees_of_freedom) {
  using InDoubles = boost::math::policies::policy<boost::math::policies::promote_double<false>>;
  const boost::math::students_t_distribution<double, InDoubles> t(static_cast<double>(degrees_of_freedom));
  return std::round(quantile(t, 0.975) * 1e6) / 1e6;
}

// The upper end of the interval of Tango, "Equivalence test and confidence interval for the difference in proportions
// for the paired-sample design" (1998): the greatest difference that the score test does not reject.
double greatest_share_difference(double gains, double losses, double n) {
  const auto is_rejected = [&](double difference) {
    const double b = (2 * n - gains + losses) * difference - gains - losses;
    const double c = -losses * difference * (1 - difference);
    const double likeliest_loss = (std::sqrt(std::max(b * b - 8 * n * c, 0.0)) - b) / (4 * n);
    const double excess = n * difference - (gains - losses);
    return excess * excess > kZ * kZ * n * (2 * likeliest_loss + difference * (1 - difference));
  };
  double kept = (gains - losses) / n;
  double rejected = 1;
  for (int halving = 0; halving < 60; ++halving) {
    const double middle = (kept + rejected) / 2;
    (is_rejected(middle) ? rejected : kept) = middle;
  }
  return kept;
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

Estimate estimate_geometric_mean(std::span<const double> values) {
  std::vector<double> logarithms;
  for (const double value : values) logarithms.push_back(std::log(value));
  const Estimate mean = estimate_mean(logarithms);
  const auto back = [](std::optional<double> power) { return power ? std::optional{std::exp(*power)} : std::nullopt; };
  return {.count = mean.count, .mean = back(mean.mean), .low = back(mean.low), .high = back(mean.high)};
}

double geometric_mean(std::span<const double> values) { return estimate_geometric_mean(values).mean.value(); }

Estimate estimate_share(std::span<const double> values) {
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

Estimate estimate_share_difference(std::span<const double> differences) {
  Estimate estimate = estimate_mean(differences);
  if (differences.size() < 2) return estimate;
  const auto n = static_cast<double>(differences.size());
  const auto gains = static_cast<double>(std::ranges::count(differences, 1.0));
  const auto losses = static_cast<double>(std::ranges::count(differences, -1.0));
  estimate.mean = (gains - losses) / n;
  estimate.low = -greatest_share_difference(losses, gains, n);
  estimate.high = greatest_share_difference(gains, losses, n);
  return estimate;
}

}  // namespace gcsim
