#include <cstdint>
#include <random>
#include <stdexcept>
#include <string>
#include <vector>

#include <gmock/gmock.h>

#include "model/base/input_error.h"
#include "model/config/estimator_flags.h"
#include "model/config/resolve.h"
#include "model/stats/collection_outcome.h"
#include "model/stats/gc_stats.h"
#include "tests/model/support/test_jvm.h"

namespace gcsim {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

Flags choosing(std::string_view spelling) {
  Flags flags;
  choose_estimator(flags, spelling);
  return flags;
}

std::vector<float> padded_averages(const Flags& flags, const std::vector<float>& samples) {
  GCStats stats(estimator_settings(flags, &Flags::adaptive_size_policy_weight));
  std::vector<float> padded;
  for (const float sample : samples) {
    stats.sample({sample});
    padded.push_back(stats.avg_promoted().padded_average);
  }
  return padded;
}

TEST(WindowPercentile, TakesTheNearestRankOfTheLatestSamples) {
  const std::vector<float> samples{5, 9, 1, 7, 3};
  const auto with = [&](const std::string& values) {
    return padded_averages(choosing("window_percentile " + values), samples);
  };
  EXPECT_THAT(with("PercentileWindow=3 PercentileRank=50"), ElementsAre(5, 5, 5, 7, 3));
  EXPECT_THAT(with("PercentileWindow=3 PercentileRank=66.7"), ElementsAre(5, 9, 9, 9, 7));
  EXPECT_THAT(with("PercentileWindow=3 PercentileRank=0"), ElementsAre(5, 5, 1, 1, 1));
  EXPECT_EQ(with("PercentileWindow=1"), samples);
}

TEST(DecayingMargin, ForgetsABurstWhereHotSpotsDoesNot) {
  std::vector<float> samples(200);
  samples[1] = 1000;
  EXPECT_GT(padded_averages(Flags{}, samples).back(), 300);
  EXPECT_LT(padded_averages(choosing("decaying_margin"), samples).back(), 1);
}

// Sweeps, `explain` and copies of a JVM rely on this, so it holds for whatever is registered.
TEST(EveryEstimator, DependsOnItsOwnSamplesAloneAndSoDoesItsCopy) {
  std::mt19937 random(1);
  std::vector<std::uint64_t> samples(300);
  for (std::uint64_t& sample : samples) sample = random() % 3 == 0 ? 0 : random() % 50'000'000;
  // Each hears one of the two.
  const auto after = [](GCStats& stats, std::uint64_t bytes) {
    stats.sample({static_cast<float>(bytes)});
    stats.observe({.full = bytes % 7 == 1,
                   .eden_before = 64 * kMiB,
                   .live = YoungLive{.eden = {bytes}},
                   .old_available = 32 * kMiB,
                   .next = {.eden_capacity = 64 * kMiB, .to_capacity = 8 * kMiB}});
    return stats.avg_promoted().padded_average;
  };
  for (const EstimatorSpec& spec : estimators()) {
    const EstimatorSettings settings = estimator_settings(choosing(spec.name), &Flags::adaptive_size_policy_weight);
    std::vector<float> expected(samples.size());
    GCStats alone(settings);
    for (std::size_t i = 0; i < samples.size(); ++i) expected[i] = after(alone, samples[i]);
    GCStats stats(settings);
    for (std::size_t i = 0; i < samples.size(); ++i) {
      GCStats copy = stats;
      GCStats stray = stats;
      after(stray, 60'000'000);
      ASSERT_EQ(after(copy, samples[i]), expected[i]) << spec.name;
      ASSERT_EQ(after(stats, samples[i]), expected[i]) << spec.name;
    }
  }
}

TEST(AnEstimator, IsTheOneThatEachCollectorAsks) {
  for (const std::string collector : {"Serial", "ParNew", "Parallel", "ConcMarkSweep"}) {
    TestJvm jvm("-XX:+Use" + collector + "GC -Xms32m -Xmx32m -Xmn10m -XX:MaxTenuringThreshold=0 " +
                "-XX:PromotionEstimator=window_percentile -XX:PercentileWindow=1");
    for (const std::uint64_t kilobytes : {900, 100, 500}) {
      jvm.make(kilobytes * kKiB);
      const CollectionRecord young = jvm.fill_eden();
      EXPECT_EQ(young.padded_avg_promoted, young.promoted()) << collector;
    }
  }
}

TEST(AnEstimator, CannotReadAParameterThatItDoesNotList) {
  const EstimatorSettings settings(*find_estimator("window_percentile"), 10, 3);
  EXPECT_THAT([&] { return settings.number(kWeight); }, ThrowsMessage<std::logic_error>(HasSubstr("kParameters")));
}

TEST(EstimatorFlags, AreSpeltInFullAndReadBack) {
  const std::string spelling = spell_estimator(choosing(" window_percentile  PercentileRank=99.5"));
  EXPECT_EQ(spelling, "window_percentile PercentileWindow=20 PercentileRank=99.5");
  EXPECT_EQ(spell_estimator(choosing(spelling)), spelling);
  EXPECT_EQ(spell_estimator(Flags{}), "hotspot");
}

TEST(EstimatorFlags, SayWhatWasExpected) {
  for (const auto& [spelling, message] : {std::pair{"", "expected one of hotspot, "},
                                          {"median", "median: expected one of hotspot, "},
                                          {"window_percentile PercentileWindow=0", "a whole number from 1 to 1000"},
                                          {"window_percentile PercentileWindow=2.5", "a whole number"},
                                          {"window_percentile PercentileWindow", "a whole number"},
                                          {"window_percentile PercentileWindo=2", "did you mean PercentileWindow?"},
                                          {"hotspot NewRatio=2", "hotspot has no such parameter"}}) {
    EXPECT_THAT([text = spelling] { choosing(text); }, ThrowsMessage<InputError>(HasSubstr(message)));
  }
}

TEST(EstimatorFlags, AParameterWithoutItsEstimatorGetsAWarning) {
  EXPECT_THAT(resolve_jvm(std::vector<std::string>{"-XX:PercentileWindow=3"}).warnings,
              ElementsAre("the estimator hotspot ignores PercentileWindow"));
}

}  // namespace
}  // namespace gcsim
