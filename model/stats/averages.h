#pragma once

// HotSpot's decaying averages. Every value is a 32-bit float and every operation rounds, in the order written:
// collections are refused or allowed on the last bit.

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace gcsim {

// `weight` percent of the sample and the rest of the old value.
constexpr float mix(float old, float sample, unsigned weight) {
  const auto share = static_cast<float>(weight);
  return (100.0F - share) * old / 100.0F + share * sample / 100.0F;
}

class AdaptiveWeightedAverage {
 public:
  explicit AdaptiveWeightedAverage(unsigned weight, float initial = 0) : weight_(weight), average_(initial) {}

  void sample(float value) {
    ++count_;
    last_sample_ = value;
    average_ = mix(average_, value, effective_weight());
  }

  void clear() { *this = AdaptiveWeightedAverage(weight_); }

  [[nodiscard]] float average() const { return average_; }
  [[nodiscard]] float last_sample() const { return last_sample_; }
  [[nodiscard]] std::uint64_t count() const { return count_; }
  [[nodiscard]] unsigned weight() const { return weight_; }

  // The weight that the latest sample had. Early ones count for more, so that the starting 0 does not linger.
  [[nodiscard]] unsigned effective_weight() const {
    return std::max(weight_, static_cast<unsigned>(100 / std::max<std::uint64_t>(count_, 1)));
  }

 private:
  unsigned weight_;
  float average_;
  float last_sample_ = 0;
  std::uint64_t count_ = 0;
};

enum class ZeroSamples : std::uint8_t { move_deviation, spare_deviation };

// An average with a safety margin of `padding` mean deviations.
template <ZeroSamples Zeros>
class PaddedAverage {
 public:
  PaddedAverage(unsigned weight, unsigned padding) : mean_(weight), padding_(padding) {}

  void sample(float value) {
    mean_.sample(value);
    if (Zeros == ZeroSamples::move_deviation || value != 0) {
      deviation_ = mix(deviation_, std::abs(value - average()), mean_.effective_weight());
    }
  }

  void clear() { *this = PaddedAverage(weight(), padding_); }

  [[nodiscard]] float average() const { return mean_.average(); }
  [[nodiscard]] float deviation() const { return deviation_; }
  [[nodiscard]] float padded_average() const { return average() + static_cast<float>(padding_) * deviation_; }
  [[nodiscard]] float last_sample() const { return mean_.last_sample(); }
  [[nodiscard]] std::uint64_t count() const { return mean_.count(); }
  [[nodiscard]] unsigned weight() const { return mean_.weight(); }
  [[nodiscard]] unsigned padding() const { return padding_; }

 private:
  AdaptiveWeightedAverage mean_;
  unsigned padding_;
  float deviation_ = 0;
};

using AdaptivePaddedAverage = PaddedAverage<ZeroSamples::move_deviation>;
// Zeros pull the mean down but leave the margin as it was, which is how one burst can keep it high for good.
using AdaptivePaddedNoZeroDevAverage = PaddedAverage<ZeroSamples::spare_deviation>;

}  // namespace gcsim
