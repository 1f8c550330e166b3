#include <cmath>
#include <optional>

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "reports/promotion/weight_cases.h"
#include "reports/suite/ratio.h"
#include "reports/suite/ratio_tables.h"
#include "reports/suite/suite_figures.h"
#include "reports/suite/suite_findings.h"
#include "tests/support/workspace.h"

namespace gcsim {
namespace {

using testing::DoubleNear;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Optional;

struct MadeUpRun {
  std::string workload;
  unsigned weight = 10;
  unsigned paused = 100;
  unsigned failures = 0;
  bool completes = true;
  std::string collector = "serial";
  unsigned jdk = 8;
  unsigned heap_factor = 2;
};

// A comparison in which each run is a setting, and has the first of its collector and JDK as its baseline.
class SuiteOfRuns : public testing::Test {
 protected:
  Suite suite_of(const std::vector<MadeUpRun>& runs) {
    std::string table =
        "run,setting,baseline_setting,seed,workload,heap_factor,collector,jdk,weight,outcome,pause_total_ns,"
        "promotion_failures,full_collections,evacuation_failures,concurrent_mode_failures\n";
    for (std::size_t i = 0; i < runs.size(); ++i) {
      const MadeUpRun& run = runs[i];
      const auto first = std::ranges::find_if(
          runs, [&](const MadeUpRun& other) { return other.collector == run.collector && other.jdk == run.jdk; });
      table += fmt::format("{0},{0},{1},1,{2},{3},{4},{5},{6},{7},{8},{9},0,0,0\n", i + 1, first - runs.begin() + 1,
                           run.workload, run.heap_factor, run.collector, run.jdk, run.weight,
                           run.completes ? "completed" : "out_of_memory", run.paused, run.failures);
    }
    write_file("runs.csv", table);
    return {study_, stored_.emplace(".").rows(), default_of_weights(study_)};
  }

  static Ratio pauses_of(const SuiteSetting& setting) { return ratio_of(setting.cases, kMeasures.pause_total); }

  static std::vector<MadeUpRun> with_weight_90_at(const std::vector<unsigned>& pauses, unsigned jdk = 8) {
    std::vector<MadeUpRun> runs;
    for (const unsigned paused : pauses) {
      const std::string name(1, static_cast<char>('a' + runs.size() / 2));
      runs.push_back({.workload = name, .jdk = jdk});
      runs.push_back({.workload = name, .weight = 90, .paused = paused, .jdk = jdk});
    }
    return runs;
  }

  Workspace workspace_;
  StudyInfo study_{.kind = StudyKind::compare, .axes = {"workload", "heap_factor", "collector", "jdk", "weight"}};
  std::optional<StoredRuns> stored_;
};

TEST_F(SuiteOfRuns, HalfAndDoubleCancelOut) {
  const Suite suite = suite_of(with_weight_90_at({50, 200}));
  const Ratio ratio = pauses_of(suite.settings.at(1));
  EXPECT_THAT(ratio.geomean.mean, Optional(DoubleNear(1, 1e-12)));
  EXPECT_THAT(ratio.geomean.high, Optional(DoubleNear(std::exp(12.706205 * std::log(2)), 1e-3)));
  EXPECT_EQ(ratio.least.value().where->name(), "a at heap factor 2");
  EXPECT_EQ(ratio.greatest.value().where->name(), "b at heap factor 2");
}

TEST_F(SuiteOfRuns, AWorkloadCountsOnceHoweverManyHeapsItHas) {
  std::vector<MadeUpRun> runs = with_weight_90_at({25, 400});
  runs.push_back({.workload = "b", .paused = 10, .heap_factor = 3});
  runs.push_back({.workload = "b", .weight = 90, .paused = 40, .heap_factor = 3});
  const Suite suite = suite_of(runs);
  EXPECT_THAT(pauses_of(suite.settings.at(1)).geomean.mean, Optional(DoubleNear(1, 1e-12)));
  EXPECT_EQ(pauses_of(suite.settings.at(1)).geomean.count, 2U);
}

TEST_F(SuiteOfRuns, CmsIsHeldAgainstItsOwnDefaultAndNotTheFirstWeight) {
  const Suite suite = suite_of({{.workload = "a", .weight = 10, .paused = 300, .collector = "cms"},
                                {.workload = "a", .weight = 50, .paused = 100, .collector = "cms"}});
  EXPECT_THAT(pauses_of(suite.settings.at(0)).geomean.mean, Optional(DoubleNear(3, 1e-12)));
  EXPECT_THAT(pauses_of(suite.settings.at(1)).geomean.mean, Optional(1));
}

TEST_F(SuiteOfRuns, AZeroHasNoRatioButCountsInTheTotals) {
  std::vector<MadeUpRun> runs = with_weight_90_at({100, 100});
  runs[1].failures = 7;
  const Suite suite = suite_of(runs);
  const Ratio failures = ratio_of(suite.settings.at(1).cases, kMeasures.promotion_failures);
  EXPECT_EQ(failures.geomean.mean, std::nullopt);
  EXPECT_EQ(failures.pairs_with_zero, 2U);
  EXPECT_EQ(failures.total, 7);
}

TEST_F(SuiteOfRuns, ASettingThatRunsOutOfMemoryWhereTheDefaultCompletesIsNotAdvised) {
  std::vector<MadeUpRun> runs = with_weight_90_at({50, 50, 50, 1});
  runs.back().completes = false;
  const Suite suite = suite_of(runs);
  EXPECT_THAT(pauses_of(suite.settings.at(1)).geomean.mean, Optional(DoubleNear(0.5, 1e-12)));
  EXPECT_THAT(suite_findings(suite),
              ElementsAre(HasSubstr("keep -XX:AdaptiveSizePolicyWeight=10, the default"), HasSubstr("is left out")));
}

TEST_F(SuiteOfRuns, AGainThatTheIntervalDoesNotBearOutIsAdvisedOnlyIfNoCaseLoses) {
  EXPECT_THAT(suite_findings(suite_of(with_weight_90_at({20, 125}))),
              ElementsAre(testing::StartsWith(
                  "Serial on JDK 8: keep -XX:AdaptiveSizePolicyWeight=10, the default. With weight 90 the pauses are "
                  "50% shorter on average, but that may be chance: the 95% interval is -100% to ")));
  EXPECT_THAT(suite_findings(suite_of(with_weight_90_at({25, 100}))),
              ElementsAre(HasSubstr("too few to show that others would gain")));
}

TEST_F(SuiteOfRuns, JdksThatGetTheSameAdviceShareASentenceWithTheGainAndTheRisk) {
  std::vector<MadeUpRun> runs = with_weight_90_at({80, 80, 80});
  std::ranges::copy(with_weight_90_at({90, 90, 90}, 21), std::back_inserter(runs));
  std::ranges::copy(with_weight_90_at({110, 110, 110}, 25), std::back_inserter(runs));
  runs[0].failures = 1;
  runs[1].failures = 40;
  const Suite suite = suite_of(runs);
  EXPECT_THAT(suite_findings(suite),
              ElementsAre("Serial on JDK 8 and 21: use -XX:AdaptiveSizePolicyWeight=90. It cuts pause time by 10 to "
                          "20% against weight 10, the default. Failed promotions rise from 1 to 40 in 6 runs.",
                          HasSubstr("Serial on JDK 25: keep -XX:AdaptiveSizePolicyWeight=10")));
  EXPECT_THAT(terminal_ratios(suite), testing::ContainsRegex(R"(Serial +8 +90 +-20% +-20% to -20% +-20% +40 \(1\))"));
}

TEST_F(SuiteOfRuns, AdviceToKeepTheDefaultNamesASettingThatPausesAsLongButFailsFarLess) {
  std::vector<MadeUpRun> runs = with_weight_90_at({101, 101});
  runs[0].failures = 63;
  runs[1].failures = 13;
  EXPECT_THAT(suite_findings(suite_of(runs)),
              ElementsAre(HasSubstr("fall from 63 to 13 in 2 runs with weight 90 (pause time +1%)")));
}

TEST_F(SuiteOfRuns, SeveralHeapsBringAWarningAgainstTheWorstCase) {
  std::vector<MadeUpRun> runs = with_weight_90_at({80, 80});
  runs[2].heap_factor = runs[3].heap_factor = 3;
  EXPECT_THAT(suite_findings(suite_of(runs)).back(), HasSubstr("often does not show on a real JVM"));
}

TEST_F(SuiteOfRuns, AFigureHasRoomForFiveSettingsBesideTheBaseline) {
  std::vector<MadeUpRun> runs;
  for (const unsigned weight : {10U, 20U, 30U, 50U, 70U, 90U}) runs.push_back({.workload = "a", .weight = weight});
  EXPECT_EQ(suite_figures(suite_of(runs)).at(0).panels.at(0).boxes.size(), 5U);
}

TEST_F(SuiteOfRuns, EachWorkloadHasABarFromOneToItsRatioAndTheLastIsTheirMean) {
  const std::vector<Figure> figures = suite_figures(suite_of(with_weight_90_at({25, 100})));
  const Panel& panel = figures.at(0).panels.at(0);
  EXPECT_THAT(panel.x.categories, ElementsAre("a", "b", "geomean"));
  std::vector<double> ends;
  for (const Box& bar : panel.boxes.at(0).boxes) ends.push_back(bar.y.value().low);
  EXPECT_THAT(ends, ElementsAre(DoubleNear(0.25, 1e-12), 1, DoubleNear(0.5, 1e-12)));
}

}  // namespace
}  // namespace gcsim
