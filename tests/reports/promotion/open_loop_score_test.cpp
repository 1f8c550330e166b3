#include "reports/promotion/open_loop_score.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "model/config/estimator_flags.h"

namespace gcsim {
namespace {

TEST(OpenLoop, CountsWhatAWeightWouldHaveGotWrong) {
  PromotionSeries series;
  const auto score_weight = [&](unsigned weight) {
    return score_averages(
               series, {GCStats(estimator_settings(Flags{.adaptive_size_policy_weight = weight, .promoted_padding = 0},
                                                   &Flags::adaptive_size_policy_weight))})
        .front();
  };
  const auto attempt = [&](float promoted, std::uint64_t room, bool failed = false) {
    series.points.push_back({series.points.size() + 1, {{room}, {5000}, false, promoted}, failed});
  };
  for (int i = 0; i < 100; ++i) attempt(0, 2000);
  attempt(1000, 1000, true);
  for (int i = 0; i < 4; ++i) attempt(1000, 2000);
  attempt(1000, 900);
  const OpenLoopScore quick = score_weight(50);
  EXPECT_EQ(quick.lag, 3);  // 500, 750, 875, 937.5
  EXPECT_EQ(quick.failures, 1);
  EXPECT_EQ(quick.needless_refusals, 1);
  EXPECT_EQ(quick.first_refusal, 106);
  EXPECT_EQ(quick.mean_error, 19);  // (1000 + 500 + 250 + 125 + 62.5 + 31.25) / 105
  EXPECT_EQ(score_weight(1).lag, std::nullopt);
  EXPECT_EQ(score_weight(1).refusals, 0);
}

}  // namespace
}  // namespace gcsim
