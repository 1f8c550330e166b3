#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

#include "model/stats/decaying_sequence.h"

namespace gcsim {

// What share of a young region survives a pause, by how many regions were taken after it: the newest has had the least
// time to die. Models G1SurvRateGroup.
class SurvivalRates {
 public:
  SurvivalRates(double deviations, bool starts_from_neighbour)
      : deviations_(deviations), starts_from_neighbour_(starts_from_neighbour) {
    constexpr double kFirstGuess = 0.4;
    by_age_.emplace_back().sample(kFirstGuess);
    sums_ = {last_ = kFirstGuess};
  }

  // Makes room for so many regions.
  void cover(std::size_t count) {
    while (by_age_.size() < count) {
      const double neighbour = by_age_.back().last();
      by_age_.emplace_back();
      if (starts_from_neighbour_) by_age_.back().sample(neighbour);
    }
  }

  // Newest region first. With `fill`, the ages that this pause did not have take the oldest one's sample.
  void record(std::span<const double> shares, bool fill) {
    cover(shares.size());
    const std::size_t count = fill && !shares.empty() ? by_age_.size() : shares.size();
    for (std::size_t age = 0; age < count; ++age) by_age_[age].sample(shares[std::min(age, shares.size() - 1)]);
    sums_.clear();
    double sum = 0;
    for (std::size_t age = 0; age < by_age_.size(); ++age) sums_.push_back(sum += last_ = of_age(age));
  }

  [[nodiscard]] double of_age(std::size_t age) const { return std::min(1.0, by_age_[age].predict(deviations_)); }
  // How many regions' worth survive of the newest `count`, which is not 0.
  [[nodiscard]] double of_newest(std::size_t count) const {
    const std::size_t known = std::min(count, sums_.size());
    return sums_[known - 1] + static_cast<double>(count - known) * last_;
  }

 private:
  double deviations_;
  bool starts_from_neighbour_;
  std::vector<DecayingSequence> by_age_;
  std::vector<double> sums_;
  double last_ = 0;
};

}  // namespace gcsim
