#include "sim/workloads/distribution.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace gcsim {

Distribution::Distribution(std::vector<Bin> bins) : bins_(std::move(bins)) {
  std::erase_if(bins_, [](const Bin& bin) { return bin.weight <= 0; });
  std::vector<double> weights;
  for (const Bin& bin : bins_) weights.push_back(bin.weight);
  const WeightedChoice choice(weights);
  const auto range_of = [&](std::size_t bin) { return Range{bins_[bin].low, bins_[bin].width}; };
  for (const WeightedChoice::Column& column : choice.columns()) {
    columns_.push_back({column.threshold, {range_of(columns_.size()), range_of(column.alias)}});
  }
  fixed_ = bins_.size() == 1 && bins_.front().width <= 1;
}

Distribution::Bin Distribution::bin_between(double low, double high, double weight) {
  const auto whole = [](double value) { return static_cast<std::uint64_t>(std::round(std::min(value, 0x1p60))); };
  return {.low = whole(low), .width = whole(high) - whole(low), .weight = weight};
}

Distribution Distribution::fixed(std::uint64_t value) { return uniform(value, value); }

Distribution Distribution::uniform(std::uint64_t from, std::uint64_t to) {
  return Distribution({Bin{.low = from, .width = to - from + 1}});
}

// Sixteen bins to a mean, out to sixteen means.
Distribution Distribution::exponential(std::uint64_t mean) {
  constexpr double kDecay = 0.9394130628134758;  // exp(-1/16)
  const double step = static_cast<double>(mean) / 16;
  std::vector<Bin> bins;
  double weight = 1;
  for (int index = 0; index < 16 * 16; ++index, weight *= kDecay) {
    bins.push_back(bin_between(index * step, (index + 1) * step, weight));
  }
  return Distribution(std::move(bins));
}

// Eight bins to a standard deviation, out to five on either side.
Distribution Distribution::log_normal(std::uint64_t median, double spread) {
  constexpr double kCurvature = 0.9844964370054085;  // exp(-1/64): the normal density's ratios fall by this factor.
  const double step = std::sqrt(std::sqrt(std::sqrt(spread)));
  const auto middle = static_cast<double>(median);
  std::vector<Bin> bins;
  double weight = 1;
  double ratio = 1;
  double inner = 1;
  for (int index = 0; index < 5 * 8; ++index) {
    const double outer = inner * step;
    bins.push_back(bin_between(middle * inner, middle * outer, weight));
    bins.push_back(bin_between(middle / outer, middle / inner, weight));
    inner = outer;
    ratio *= kCurvature;
    weight *= ratio;
  }
  return Distribution(std::move(bins));
}

Distribution Distribution::survival(std::span<const SurvivalPoint> points) {
  std::vector<Bin> bins;
  SurvivalPoint last{.age = 0, .alive = 1};
  for (const SurvivalPoint& point : points) {
    bins.push_back({.low = last.age, .width = point.age - last.age, .weight = last.alive - point.alive});
    last = point;
  }
  bins.push_back({.low = kEndless, .weight = last.alive});
  return Distribution(std::move(bins));
}

std::uint64_t Distribution::greatest() const {
  std::uint64_t most = 0;
  for (const Bin& bin : bins_) most = std::max(most, bin.low + bin.width);
  return most;
}

double Distribution::mean() const {
  return mean_of([](std::uint64_t value) { return value; });
}

double Distribution::mean_of(const std::function<std::uint64_t(std::uint64_t)>& transform) const {
  constexpr std::uint64_t kPoints = 61;  // A prime, so that they do not fall in step with a rounding.
  double sum = 0;
  double weights = 0;
  for (const Bin& bin : bins_) {
    double bin_sum = 0;
    for (std::uint64_t point = 0; point < kPoints; ++point) {
      const std::uint64_t position = (2 * point + 1) * (UINT64_MAX / (2 * kPoints));
      bin_sum += static_cast<double>(transform(bin.low + scale_below(position, bin.width)));
    }
    sum += bin.weight * bin_sum / kPoints;
    weights += bin.weight;
  }
  return sum / weights;
}

}  // namespace gcsim
