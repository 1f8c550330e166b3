#include "model/stats/averages.h"

#include <array>
#include <bit>

#include <gtest/gtest.h>

#include "model/collectors/cms/cms_stats.h"
#include "model/config/estimator_flags.h"
#include "model/stats/gc_stats.h"

namespace gcsim {
namespace {

std::uint32_t bits(float value) { return std::bit_cast<std::uint32_t>(value); }

struct State {
  std::uint32_t average_bits;
  std::uint32_t deviation_bits;
  std::uint64_t padded;
};

void expect_state(const GCStats& stats, const State& expected) {
  EXPECT_EQ(bits(stats.avg_promoted().average), expected.average_bits);
  EXPECT_EQ(bits(stats.avg_promoted().deviation), expected.deviation_bits);
  EXPECT_EQ(stats.padded_average_promoted_in_bytes().count, expected.padded);
}

struct Step {
  std::uint64_t sample;
  State weight_10;
  State weight_50;
  std::uint64_t padded_with_zeros;
};

constexpr std::array kSteps{
    Step{1000000, {0x49742400, 0x00000000, 1000000}, {0x49742400, 0x00000000, 1000000}, 1000000},
    Step{3000000, {0x49f42400, 0x48f42400, 3500000}, {0x49f42400, 0x48f42400, 3500000}, 3500000},
    Step{0, {0x49a39300, 0x48f42400, 2840000}, {0x49742400, 0x48f42400, 2500000}, 3671600},
    Step{2000000, {0x49b7b740, 0x48f387c0, 3001250}, {0x49b71b00, 0x48f42400, 3000000}, 3624950},
    Step{16777217, {0x4a8b24a6, 0x4a2d7eea, 13087107}, {0x4b0b71b0, 0x4a785ee0, 21346520}, 13586067},
    Step{0, {0x4a69c2b1, 0x4a2d7eea, 12357596}, {0x4a8b71b0, 0x4a785ee0, 16777216}, 13250663},
    Step{0, {0x4a4908b7, 0x4a2d7eea, 11821406}, {0x4a0b71b0, 0x4a785ee0, 14492564}, 12778942},
    Step{500000, {0x4a349273, 0x4a2aaecc, 11347894}, {0x49a9f630, 0x4a176abc, 8834771}, 12190525},
    Step{500000, {0x4a2410ea, 0x4a269919, 10876686}, {0x4966ff31, 0x49b2a608, 5336630}, 11626626},
    Step{500000, {0x4a16b613, 0x4a21f525, 10429793}, {0x49308898, 0x494de154, 3252937}, 11104740},
    Step{500000, {0x4a0ab11e, 0x4a1c944b, 9968512}, {0x49154d4c, 0x48e91ca0, 2043779}, 10575964},
    Step{8000000, {0x4a2da69b, 0x4a2c6267, 11318132}, {0x4a8366d5, 0x49fe9dea, 10563234}, 11864839},
};

TEST(PromotionAverages, EqualHotSpotsBitForBitUnderTheirDefaultWeights) {
  GCStats serial(estimator_settings(Flags{}, &Flags::adaptive_size_policy_weight));
  CMSGCStats cms{Flags{}};
  for (const Step& step : kSteps) {
    serial.sample({static_cast<float>(step.sample)});
    cms.sample({static_cast<float>(step.sample)});
    expect_state(serial, step.weight_10);
    expect_state(cms, step.weight_50);
  }
}

TEST(PromotionAverages, EachListensToItsOwnFlagAlone) {
  const Flags flags{.adaptive_size_policy_weight = 77, .cms_exp_avg_factor = 3};
  const auto weight_of = [](GCStats stats) {
    for (int i = 0; i < 100; ++i) stats.sample({0});
    stats.sample({100});
    return stats.avg_promoted().average;
  };
  EXPECT_EQ(weight_of(GCStats(estimator_settings(flags, &Flags::adaptive_size_policy_weight))), 77);
  EXPECT_EQ(weight_of(CMSGCStats{flags}), 3);
}

TEST(PromotionAverages, StayExactOverALongRun) {
  const auto after_long_run = [](unsigned weight) {
    GCStats stats(
        estimator_settings(Flags{.adaptive_size_policy_weight = weight}, &Flags::adaptive_size_policy_weight));
    for (int i = 1; i <= 200; ++i) stats.sample({static_cast<float>(i % 4 == 0 ? 0 : 100003 * i)});
    return stats;
  };
  expect_state(after_long_run(0), {0x4a4c13ea, 0x4a1649ba, 10730566});
  expect_state(after_long_run(10), {0x4b4e1868, 0x4a9aa9b3, 28710644});
  expect_state(after_long_run(50), {0x4b0d1c59, 0x4a0e3dec, 16239306});
}

TEST(AdaptivePaddedAverage, LetsZerosMoveTheDeviation) {
  AdaptivePaddedAverage average(10, 3);
  for (const Step& step : kSteps) {
    average.sample(static_cast<float>(step.sample));
    EXPECT_EQ(truncate_to_bytes(average.padded_average()).count, step.padded_with_zeros);
  }
}

TEST(AdaptivePaddedAverage, RoundsEvenItsFirstSample) {
  AdaptivePaddedAverage average(10, 3);
  average.sample(1572866);
  EXPECT_EQ(average.average(), 1572865.875F);
  EXPECT_EQ(average.padded_average(), 1572866.25F);
}

TEST(AdaptivePaddedAverage, WarmsUpAgainWhenCleared) {
  AdaptivePaddedAverage average(10, 3);
  average.sample(100);
  average.sample(900);
  average.clear();
  average.sample(40);
  EXPECT_EQ(average.padded_average(), 40);
  EXPECT_EQ(average.count(), 1);
}

TEST(AdaptiveWeightedAverage, EqualsHotSpotsBitForBit) {
  AdaptiveWeightedAverage average(35);
  for (const auto& [sample, expected] : std::array<std::pair<double, std::uint32_t>, 4>{
           {{1048550.0 / 1048576, 0x3f7ffe60}, {0.72, 0x3f5c2826}, {0.5, 0x3f3be6e6}, {1, 0x3f53bc7c}}}) {
    average.sample(static_cast<float>(sample));
    EXPECT_EQ(bits(average.average()), expected);
  }
}

}  // namespace
}  // namespace gcsim
