#include "model/collectors/cms/cycle_rules.h"

#include <chrono>

#include <gtest/gtest.h>

#include "model/collectors/cms/cms_stats.h"
#include "model/collectors/cms/rules.h"
#include "model/collectors/generational/rules.h"

namespace gcsim {
namespace {

using std::chrono::seconds;

const Flags kOccupancyOnly{.use_cms_initiating_occupancy_only = true};
constexpr CycleForecast kAmpleTime{.cycle_duration = 1, .young_period = 2, .time_until_full = 3.5};

CycleFacts filled(std::uint64_t per_mille, std::optional<CycleForecast> forecast = std::nullopt) {
  return {.old_used{per_mille}, .old_capacity{1000}, .forecast = forecast};
}

TEST(CycleRules, TheFirstCycleStartsAtHalf) {
  EXPECT_EQ(start_cycle(Flags{}, filled(499)), std::nullopt);
  EXPECT_EQ(start_cycle(Flags{}, filled(500)), (Reason{rule::kBootstrapOccupancy, {500, 1000, 500}}));
  EXPECT_EQ(start_cycle(kOccupancyOnly, filled(500)), std::nullopt);
}

TEST(CycleRules, WithTimeInHandACycleWaitsFor92Percent) {
  EXPECT_EQ(start_cycle(Flags{}, filled(920, kAmpleTime)), std::nullopt);
  EXPECT_EQ(start_cycle(Flags{}, filled(921, kAmpleTime)), (Reason{rule::kInitiatingOccupancy, {921, 1000, 920}}));
}

TEST(CycleRules, ACycleStartsWhenItAndAYoungPeriodWouldUseUpTheTime) {
  const CycleFacts facts = filled(100, CycleForecast{1, 2, 3, Bytes{7}});
  EXPECT_EQ(start_cycle(Flags{}, facts),
            (Reason{rule::kPredictedFull, {1'000'000'000, 2'000'000'000, 3'000'000'000, 7}}));
  EXPECT_EQ(start_cycle(kOccupancyOnly, facts), std::nullopt);
}

TEST(CycleRules, OccupancyOnlySilencesGrowthButNotAnUnsafeYoungCollection) {
  CycleFacts facts = filled(100);
  facts.grew_for_allocation = true;
  EXPECT_EQ(start_cycle(Flags{}, facts), (Reason{rule::kGrewForAllocation, {1000}}));
  EXPECT_EQ(start_cycle(kOccupancyOnly, facts), std::nullopt);
  facts.young_would_fail = Reason{rule::kPromotionUnsafe};
  EXPECT_EQ(start_cycle(kOccupancyOnly, facts), facts.young_would_fail);
}

TEST(CycleRules, TheTriggerIntervalCountsFromTheLastStart) {
  CycleFacts facts = filled(100);
  facts.since_cycle_began = seconds{2};
  EXPECT_EQ(start_cycle(Flags{.cms_trigger_interval = 2001}, facts), std::nullopt);
  EXPECT_EQ(start_cycle(Flags{.cms_trigger_interval = 2000}, facts),
            (Reason{rule::kTriggerInterval, {2'000'000'000, 2'000'000'000}}));
}

TEST(CMSStats, TheFirstSampleStandsAloneAndTheFactorWeightsTheRest) {
  VirtualClock clock;
  CMSStats stats(Flags{.cms_exp_avg_factor = 10});
  for (const seconds period : {seconds{1}, seconds{10}, seconds{20}}) {
    clock.wait(period);
    stats.record_young_begin(clock);
  }
  EXPECT_EQ(stats.young_period(), 11);
  EXPECT_FALSE(stats.valid());
  stats.record_cycle_begin(clock);
  clock.wait(seconds{3});
  stats.record_cycle_end(clock);
  EXPECT_EQ(stats.cycle_duration(), 3);
  EXPECT_TRUE(stats.valid());
}

TEST(CMSStats, TheTimeLeftIsNineTenthsOfTheRoomOverTheRate) {
  VirtualClock clock;
  CMSStats stats(Flags{});
  CMSGCStats promotion(Flags{});
  for (int i = 0; i < 2; ++i) {
    clock.wait(seconds{2});
    stats.record_young_begin(clock);
    stats.record_young_end(Bytes{998});
    promotion.sample({1000});
  }
  EXPECT_DOUBLE_EQ(stats.time_until_full(Bytes{11'000}, kMiB, promotion), 9);
  EXPECT_DOUBLE_EQ(stats.time_until_full(Bytes{900}, kMiB, promotion), 0);
}

}  // namespace
}  // namespace gcsim
