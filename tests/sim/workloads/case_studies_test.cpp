// Each bundled case study must show what docs/case-studies.md says that it shows.

#include <algorithm>
#include <functional>
#include <map>
#include <numeric>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/sim/studies/study_testing.h"
#include "tests/support/csv_table.h"

namespace gcsim {
namespace {

using testing::Contains;
using testing::Each;
using testing::ElementsAre;
using testing::Eq;
using testing::Gt;
using testing::Le;
using testing::Lt;

constexpr double kMegabyte = 1 << 20;

using Numbers = std::vector<double>;
using Filter = std::map<std::string, std::string>;

double sum(const Numbers& numbers) { return std::accumulate(numbers.begin(), numbers.end(), 0.0); }

class CaseStudy : public testing::Test {
 protected:
  static CommandResult run(std::vector<std::string> arguments) {
    arguments.insert(arguments.end(), {"-o", "out"});
    return succeed(std::move(arguments));
  }

  // A column of a table, in the rows that have all these values.
  Numbers numbers(const std::string& table, std::string_view column, const Filter& filter = {}) {
    const CsvTable& rows = tables_.try_emplace(table, "out/" + table + ".csv").first->second;
    Numbers found;
    for (const CsvRow& row : rows.rows()) {
      const auto matches = [&](const auto& wanted) { return row.text(wanted.first) == wanted.second; };
      if (std::ranges::all_of(filter, matches)) found.push_back(row.number(column).value_or(0));
    }
    return found;
  }

  // The one run that has these values.
  double of_run(std::string_view column, const Filter& filter) {
    const Numbers found = numbers("runs", column, filter);
    EXPECT_EQ(found.size(), 1);
    return found.at(0);
  }
  std::string run_number(const Filter& filter) { return std::to_string(static_cast<int>(of_run("run", filter))); }

 private:
  Workspace workspace_;
  std::map<std::string, CsvTable> tables_;
};

// The counts are those of OpenJDK 8u472 replaying the scenario's trace.
TEST_F(CaseStudy, BurstLockInHasTheRealJvmsFullCollectionsAndSaysWhereTheyStart) {
  const CommandResult result =
      run({"compare", "burst-lock-in", "--collectors", "serial", "--set", "workload.phases.burst.allocate=150m"});
  EXPECT_THAT(numbers("runs", "full_collections"), ElementsAre(0, 72, 1));
  EXPECT_THAT(result.out, testing::ContainsRegex("from collection\\s51"));

  const Filter refused{{"run", run_number({{"weight", "50"}})}, {"kind", "full"}};
  const Numbers deviation = numbers("collections", "promoted_deviation_bytes", refused);
  EXPECT_THAT(deviation, Each(Eq(deviation.at(0))));
  EXPECT_EQ(numbers("collections", "avg_promoted_bytes", refused).back(), 0);
  EXPECT_THAT(numbers("collections", "attempt_old_room_bytes", refused).back(), Lt(3 * deviation[0]));
}

TEST_F(CaseStudy, BurstLockInSpreadsToMoreWeightsAsTheHeadroomShrinks) {
  run({"compare", "burst-lock-in", "--set", "workload.phases.before.allocate=1460m", "--set",
       "workload.phases.after.allocate=1200m"});
  EXPECT_THAT(numbers("runs", "locked_in", {{"collector", "serial"}}), ElementsAre(0, 0, 0, 0, 1, 0, 1, 1, 0));
  EXPECT_THAT(numbers("runs", "locked_in", {{"collector", "cms"}}), ElementsAre(0, 0, 0, 0, 1, 0, 1, 1, 0));
  EXPECT_THAT(numbers("runs", "locked_in", {{"collector", "parallel"}}), ElementsAre(0, 0, 0, 0, 1, 0, 1, 1, 1));
}

TEST_F(CaseStudy, ContainerRecipeLocksInOnATenthOfItsHeapUntilMaxHeapFreeRatioIsTakenBack) {
  run({"run", "container-weight-90", "--set", "workload.phases.service.allocate=600m"});
  EXPECT_THAT(numbers("runs", "locked_in"), ElementsAre(1, 1, 0, 1, 1));
  EXPECT_EQ(of_run("locked_in", {{"options", "default MaxHeapFreeRatio"}}), 0);
  const double committed = numbers("collections", "old_capacity_bytes", {{"run", "1"}}).back();
  EXPECT_LT(committed, 0.12 * of_run("max_old_bytes", {{"options", "recipe"}}));
}

TEST_F(CaseStudy, CmsPromotionFailuresTradeAgainstNeedlessFullsAndHaveTwoCauses) {
  run({"run", "cms-promotion-failed"});
  const auto total = [&](std::string_view column, const Filter& filter) {
    return sum(numbers("runs", column, filter));
  };
  EXPECT_GT(total("promotion_failures", {{"PromotedPadding", "0"}}),
            total("promotion_failures", {{"PromotedPadding", "6"}}));
  EXPECT_LT(total("forced_full_collections", {{"PromotedPadding", "0"}}) + 10,
            total("forced_full_collections", {{"PromotedPadding", "6"}}));
  EXPECT_EQ(total("promotion_failures", {{"CMSInitiatingOccupancyFraction", "50"}}), 0);
  EXPECT_GT(total("promotion_failures", {{"CMSInitiatingOccupancyFraction", "90"}}), 5);
  EXPECT_THAT(numbers("collections", "old_available_bytes", {{"promotion_failure", "no_block"}}),
              Contains(Gt(10 * kMegabyte)));
  EXPECT_FALSE(numbers("collections", "gc", {{"promotion_failure", "no_room"}}).empty());
}

TEST_F(CaseStudy, CmsCyclesThatStartAboveEightyPercentLoseTheRace) {
  run({"run", "cms-late-start"});
  EXPECT_THAT(numbers("runs", "concurrent_mode_failures"), ElementsAre(0, 0, 0, 0, Gt(0)));
  EXPECT_THAT(column_of("out/cycles.csv", "reason"), Contains("initiating_occupancy"));
  const auto slack_of_second_cycle = [&](const std::string& threshold) {
    const Filter cycle{{"run", run_number({{"CMSInitiatingOccupancyFraction", threshold}})}, {"cycle", "2"}};
    return numbers("cycles", "time_until_full_ns", cycle).at(0) - numbers("cycles", "duration_ns", cycle).at(0);
  };
  EXPECT_GT(slack_of_second_cycle("50"), 0);
  EXPECT_LT(slack_of_second_cycle("80"), 0);
}

TEST_F(CaseStudy, PrematurePromotionMovesFromOverflowToAgeAndThenStops) {
  run({"run", "premature-promotion"});
  const Filter small{{"SurvivorRatio", "16"}, {"MaxTenuringThreshold", "1"}};
  const Filter large{{"SurvivorRatio", "2"}, {"MaxTenuringThreshold", "1"}};
  const Filter cured{{"SurvivorRatio", "2"}, {"MaxTenuringThreshold", "15"}};
  EXPECT_GT(of_run("promoted_overflowed_bytes", small), 2 * of_run("promoted_aged_bytes", small));
  EXPECT_GT(of_run("pretenured_bytes", small), 0);
  EXPECT_EQ(of_run("promoted_aged_bytes", large), of_run("promoted_bytes", large));
  EXPECT_LT(of_run("promoted_bytes", cured), of_run("promoted_bytes", large) / 5);

  const Filter fulls{{"run", run_number(small)}, {"kind", "full"}};
  EXPECT_LT(sum(numbers("collections", "marked_bytes", fulls)),
            sum(numbers("collections", "old_before_bytes", fulls)) / 2);
}

TEST_F(CaseStudy, IdleThreadsWasteMostOfEdenUntilTheirTlabsHaveShrunk) {
  run({"run", "tlab-many-threads", "--set", "workload.threads.busy.objects.size=4k"});
  const auto setting = [](const char* idle, const char* options) {
    return Filter{{"workload.threads.idle.count", idle}, {"options", options}};
  };
  const double alone = of_run("young_collections", setting("0", "adaptive"));
  EXPECT_THAT(of_run("young_collections", setting("500", "adaptive")) - alone, testing::AllOf(Gt(1), Le(5)));
  EXPECT_GT(of_run("young_collections", setting("500", "fixed 256k")), 5 * alone);

  const std::string adaptive = run_number(setting("500", "adaptive"));
  const Numbers waste = numbers("collections", "tlab_gc_waste_bytes", {{"run", adaptive}});
  EXPECT_GT(waste.at(0), 0.95 * 80 * kMegabyte);
  EXPECT_TRUE(std::is_sorted(waste.begin(), waste.begin() + 8, std::greater{}));
  EXPECT_LT(waste.at(12), 0.03 * 80 * kMegabyte);
  EXPECT_LT(sum(numbers("tlabs", "gc_waste_bytes", {{"run", adaptive}, {"thread", "0"}})), sum(waste) / 20);
}

TEST_F(CaseStudy, AFewDeepFinalReferencesOutweighManyWeakOnesAndLimitTheSpeedUp) {
  run({"run", "remark-references"});
  const auto in_first_remark = [&](std::string_view column, const char* run, const char* kind) {
    return numbers("references", column, {{"run", run}, {"cycle", "1"}, {"kind", kind}});
  };
  EXPECT_GT(in_first_remark("entered", "1", "weak").at(0), 1000 * in_first_remark("entered", "1", "final").at(0));
  EXPECT_GT(sum(in_first_remark("traced_bytes", "1", "final")), 20 * kMegabyte);
  const double finals = sum(in_first_remark("duration_ns", "1", "final"));
  EXPECT_GT(finals, sum(in_first_remark("duration_ns", "1", "weak")));

  const Numbers remarks = numbers("cycles", "remark_ns", {{"cycle", "1"}});
  EXPECT_GT(finals, remarks.at(0) / 2);
  EXPECT_THAT(remarks.at(0) / remarks.at(1), testing::AllOf(Gt(1.5), Lt(16 / 2)));
}

TEST_F(CaseStudy, NepotismPromotesDeadNodesUnlessTheyAreUnlinked) {
  run({"run", "nepotism", "--set", "workload.phases.service.allocate=200m"});
  const Filter linked{{"workload.objects.unlink", "false"}};
  EXPECT_GT(of_run("promoted_bytes", linked), 30 * kMegabyte);
  EXPECT_GT(of_run("promoted_dead_bytes", linked), 0.9 * of_run("promoted_bytes", linked));
  EXPECT_EQ(of_run("promoted_bytes", {{"workload.objects.unlink", "true"}}), 0);
}

TEST_F(CaseStudy, FinalizersThatAreSlowerThanTheProgramFillTheHeapAndExplainSaysSo) {
  run({"run", "finalizer-backlog", "--set", R"(sweep.finalizer_time=["10us","200us"])"});
  EXPECT_THAT(column_of("out/runs.csv", "outcome"), testing::ElementsAre("completed", "out_of_memory"));
  EXPECT_GT(of_run("finalizer_backlog_max", {{"finalizer_time", "200us"}}), 50'000);
  EXPECT_THAT(run_gcsim({"explain", "out", "--run", "2", "--no-trials"}).out,
              testing::HasSubstr("The finalizer thread falls behind"));
}

TEST_F(CaseStudy, ASoftCacheMissesLessAndPausesMoreTheLongerItsEntriesAreKept) {
  run({"run", "soft-cache", "--set", "sweep.SoftRefLRUPolicyMSPerMB=[0,1000]"});
  const Filter eager{{"SoftRefLRUPolicyMSPerMB", "0"}};
  const Filter lazy{{"SoftRefLRUPolicyMSPerMB", "1000"}};
  EXPECT_GT(of_run("soft_miss_percent", eager), of_run("soft_miss_percent", lazy) + 20);
  EXPECT_GT(of_run("pause_total_ns", lazy), 1.5 * of_run("pause_total_ns", eager));
}

TEST_F(CaseStudy, ArraysOfAPowerOfTwoTakeTwiceTheirSizeUnlessRegionsAreLarger) {
  run({"run", "g1-power-of-two"});
  const auto setting = [](const char* bytes, const char* region) {
    return Filter{{"workload.objects.shape.bytes", bytes}, {"G1HeapRegionSize", region}};
  };
  EXPECT_THAT(numbers("runs", "run", {{"outcome", "out_of_memory"}}),
              ElementsAre(of_run("run", setting("524288", "1m")), of_run("run", setting("1048576", "1m"))));
  EXPECT_THAT(numbers("runs", "allocated_objects", {{"outcome", "out_of_memory"}}), ElementsAre(512, 256));
  const auto regions = [&](const Filter& filter) {
    return numbers("collections", "humongous_regions_after", {{"run", run_number(filter)}}).back();
  };
  EXPECT_EQ(regions(setting("524272", "1m")), 0);
  EXPECT_EQ(regions(setting("524288", "1m")), 512);
  EXPECT_EQ(regions(setting("1048560", "1m")), 320);
  EXPECT_EQ(regions(setting("1048576", "1m")), 512);
  EXPECT_EQ(regions(setting("1048576", "8m")), 0);
}

TEST_F(CaseStudy, ScatteredHumongousArraysExhaustAnAlmostEmptyHeapOnJdk17Alone) {
  run({"run", "g1-fragmentation"});
  EXPECT_THAT(numbers("runs", "jdk", {{"outcome", "out_of_memory"}}), ElementsAre(17));
  EXPECT_THAT(numbers("runs", "jdk", {{"outcome", "completed"}}), ElementsAre(21, 25));
  EXPECT_THAT(numbers("runs", "full_collections"), Each(2));
  EXPECT_THAT(numbers("collections", "heap_after_bytes", {{"kind", "full"}}), Each(14 * kMegabyte));
}

TEST_F(CaseStudy, OneSpikeKeepsTheAdaptiveThresholdAtZeroAndCyclesFollowOneAnother) {
  run({"run", "g1-ihop-collapse"});
  const Filter slow{{"workload.phases.spike.rate", "40m/s"}};
  const Filter fast{{"workload.phases.spike.rate", "2g/s"}};
  const auto thresholds = [&](const Filter& filter) {
    return numbers("collections", "marking_threshold_bytes", {{"run", run_number(filter)}});
  };
  EXPECT_THAT(thresholds(slow), Each(Gt(50 * kMegabyte)));
  EXPECT_GT(std::ranges::count(thresholds(fast), 0), 20);
  EXPECT_EQ(thresholds(fast).back(), 0);
  EXPECT_GT(of_run("concurrent_cycles", fast), of_run("concurrent_cycles", slow) + 5);
  EXPECT_THAT(numbers("cycles", "old_before_bytes", {{"run", run_number(fast)}}).back(), Lt(16 * kMegabyte));
}

TEST_F(CaseStudy, TheSurvivalEstimatorPausesAsLittleAsTheBestWeightWithUnderHalfOfItsFailures) {
  run({"run", "better-estimator", "--set", "collector=serial", "--set", "heap_factor=1.25"});
  const auto total = [&](std::string_view column, const std::string& estimator, const std::string& weight) {
    return sum(numbers("runs", column, {{"PromotionEstimator", estimator}, {"AdaptiveSizePolicyWeight", weight}}));
  };
  for (const char* weight : {"10", "50", "90"}) {
    EXPECT_LT(total("pause_total_ns", "survival", "90"), 1.05 * total("pause_total_ns", "hotspot", weight)) << weight;
  }
  EXPECT_LT(2 * total("promotion_failures", "survival", "90"), total("promotion_failures", "hotspot", "90"));
}

TEST_F(CaseStudy, AStaticThresholdIgnoresTheSpike) {
  run({"run", "g1-ihop-collapse", "-XX:-G1UseAdaptiveIHOP"});
  const Numbers cycles = numbers("runs", "concurrent_cycles");
  EXPECT_THAT(cycles, ElementsAre(Gt(0), cycles.at(0)));
}

TEST_F(CaseStudy, ALowerPauseGoalMakesMorePausesThatPromoteMoreAndTakeLongerInAll) {
  run({"run", "g1-pause-goal"});
  for (const char* column : {"young_collections", "promoted_bytes", "pause_total_ns"}) {
    const double by_default = of_run(column, {{"MaxGCPauseMillis", "200"}});
    EXPECT_THAT(numbers("runs", column), ElementsAre(by_default, Gt(by_default), Gt(2 * by_default))) << column;
  }
}

TEST_F(CaseStudy, AFixedYoungSizeExhaustsToSpaceUnlessCollectionsArePreventive) {
  run({"run", "g1-to-space-exhausted"});
  for (const char* column : {"evacuation_failures", "full_collections"}) {
    EXPECT_THAT(numbers("runs", column, {{"options", "adaptive"}}), ElementsAre(0, 0, 0)) << column;
    EXPECT_THAT(numbers("runs", column, {{"options", "fixed"}}), ElementsAre(0, Gt(3), Gt(3))) << column;
  }
  const Filter preventive{{"run", run_number({{"jdk", "17"}, {"options", "fixed"}})},
                          {"cause", "G1 Preventive Collection"}};
  EXPECT_GT(numbers("collections", "gc", preventive).size(), 20);
}

}  // namespace
}  // namespace gcsim
