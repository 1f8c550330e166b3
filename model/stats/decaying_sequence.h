#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace gcsim {

// G1's decaying average, with a margin. Unlike those of averages.h it is in double, its weight is fixed from the second
// sample on, and its margin is a true standard deviation. Models AbsSeq and G1Predictions.
class DecayingSequence {
 public:
  static constexpr double kUsualWeight = 0.3;

  explicit DecayingSequence(double weight = kUsualWeight) : weight_(weight) {}

  void sample(double value) {
    last_ = value;
    const double difference = value - mean_;
    if (count_++ == 0) {
      mean_ = value;
      return;
    }
    mean_ += weight_ * difference;
    variance_ = (1 - weight_) * (variance_ + weight_ * difference * difference);
  }

  // The mean and so many deviations. The deviation of a few samples says little, so it is taken to be large: one
  // sample with half a deviation predicts twice itself.
  [[nodiscard]] double predict(double deviations) const {
    constexpr std::uint64_t kEnough = 5;
    const double least = mean_ * static_cast<double>(kEnough - std::min(count_, kEnough)) / 2;
    return std::max(0.0, mean_ + deviations * std::max(std::sqrt(variance_), least));
  }

  [[nodiscard]] std::uint64_t count() const { return count_; }
  [[nodiscard]] double last() const { return last_; }

 private:
  double weight_;
  std::uint64_t count_ = 0;
  double mean_ = 0;
  double variance_ = 0;
  double last_ = 0;
};

}  // namespace gcsim
