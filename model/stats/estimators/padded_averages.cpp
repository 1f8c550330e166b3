// HotSpot's estimator, and the least change to it that lets Serial and CMS out of a lock-in.

#include <array>

#include "model/stats/averages.h"
#include "model/stats/estimators/definition.h"

namespace gcsim {

template <class Average>
class PaddedEstimator {
 public:
  static constexpr std::array kParameters{kWeight, kPadding};

  explicit PaddedEstimator(const EstimatorSettings& settings)
      : average_(settings.whole(kWeight), settings.whole(kPadding)) {}

  PromotionEstimate estimate_after(PromotionSample sample) {
    average_.sample(sample.bytes);
    return {average_.average(), average_.deviation(), average_.padded_average()};
  }

 private:
  Average average_;
};

class HotSpotAverage : public PaddedEstimator<AdaptivePaddedNoZeroDevAverage> {
 public:
  static constexpr std::string_view kName = kHotSpotEstimator;
  static constexpr std::string_view kHelp =
      "HotSpot's own: a decaying average plus PromotedPadding mean deviations, which samples of 0 do not move.";

  using PaddedEstimator::PaddedEstimator;
};

class DecayingMargin : public PaddedEstimator<AdaptivePaddedAverage> {
 public:
  static constexpr std::string_view kName = "decaying_margin";
  static constexpr std::string_view kHelp = "As HotSpot's, but samples of 0 move the deviation too.";

  using PaddedEstimator::PaddedEstimator;
};

template EstimatorSpec spec_of<HotSpotAverage>();
template EstimatorSpec spec_of<DecayingMargin>();

}  // namespace gcsim
