#include <algorithm>
#include <array>
#include <cmath>
#include <deque>
#include <numeric>
#include <vector>

#include "model/stats/estimators/definition.h"

namespace gcsim {

class WindowPercentile {
 public:
  static constexpr std::string_view kName = "window_percentile";
  static constexpr std::string_view kHelp =
      "A percentile of the latest samples. With a window of 1 it is the last sample.";
  static constexpr EstimatorParameter kWindow{
      .name = "PercentileWindow", .by_default = 20, .min = 1, .max = 1000, .help = "The samples that count."};
  static constexpr EstimatorParameter kRank{.name = "PercentileRank",
                                            .by_default = 90,
                                            .min = 0,
                                            .max = 100,
                                            .fractional = true,
                                            .help = "The percentile, by nearest rank."};
  static constexpr std::array kParameters{kWindow, kRank};

  explicit WindowPercentile(const EstimatorSettings& settings)
      : window_(settings.whole(kWindow)), percent_(settings.number(kRank)) {}

  PromotionEstimate estimate_after(PromotionSample sample) {
    samples_.push_back(sample.bytes);
    if (samples_.size() > window_) samples_.pop_front();
    const auto count = static_cast<double>(samples_.size());
    const auto rank = static_cast<std::ptrdiff_t>(std::max(std::ceil(percent_ * count / 100), 1.0));
    std::vector<float> ranked(samples_.begin(), samples_.end());
    std::ranges::nth_element(ranked, ranked.begin() + rank - 1);
    return {.average = static_cast<float>(std::accumulate(samples_.begin(), samples_.end(), 0.0) / count),
            .padded_average = ranked[rank - 1]};
  }

 private:
  std::size_t window_;
  double percent_;
  std::deque<float> samples_;
};

template EstimatorSpec spec_of<WindowPercentile>();

}  // namespace gcsim
