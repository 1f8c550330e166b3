#include <algorithm>
#include <random>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "model/collectors/generational/rules.h"
#include "reports/measures/intervals.h"
#include "reports/promotion/promotion_series.h"
#include "reports/tables/column_reference.h"
#include "reports/tables/derived_tables.h"
#include "reports/tables/run_recorder.h"
#include "tests/support/workspace.h"
#include "model/config/estimator_flags.h"
#include "reports/measures/pauses.h"

namespace gcsim {
namespace {

using namespace std::chrono_literals;

TEST(Percentile, IsTheValueOfTheNearestRank) {
  const std::vector<Duration> sorted{15ns, 20ns, 35ns, 40ns, 50ns};
  EXPECT_EQ(percentile(sorted, 40), 20ns);
  EXPECT_EQ(percentile(sorted, 50), 35ns);
  EXPECT_EQ(percentile(sorted, 99), 50ns);
  EXPECT_EQ(percentile({}, 50), std::nullopt);
}

TEST(Utilization, EqualsALookAtEveryWindow) {
  std::mt19937 random(1);
  for (int trial = 0; trial < 50; ++trial) {
    std::vector<PauseRecord> pauses;
    std::vector<int> paused_until{0};
    const auto pass = [&](unsigned length, int paused) {
      for (unsigned i = 0; i < length; ++i) paused_until.push_back(paused_until.back() + paused);
    };
    for (int i = 0; i < 8; ++i) {
      const unsigned length = 1 + random() % 6;
      pass(random() % 10, 0);
      pauses.push_back({.start = Duration(paused_until.size() - 1), .length = Duration(length)});
      pass(length, 1);
    }
    pass(random() % 4, 0);
    const int end = static_cast<int>(paused_until.size()) - 1;
    const Utilization utilization(pauses, Duration(end));
    EXPECT_EQ(utilization.minimum(Duration(end + 1)), std::nullopt);
    double bounded = 1;
    for (int window = end; window > 0; --window) {
      int most = 0;
      for (int from = 0; from + window <= end; ++from)
        most = std::max(most, paused_until[from + window] - paused_until[from]);
      const double minimum = 1 - static_cast<double>(most) / window;
      bounded = std::min(bounded, minimum);
      ASSERT_NEAR(utilization.minimum(Duration(window)).value_or(-1), minimum, 1e-12);
      ASSERT_NEAR(utilization.bounded(Duration(window)).value_or(-1), bounded, 1e-12);
    }
  }
}

// The expected values are those of R's t.test, and of its prop.test without continuity correction.
TEST(Intervals, AreStudentsForAMeanAndWilsonsForAShare) {
  const Estimate mean = estimate_mean(std::vector<double>{1, 2, 3, 4, 10});
  EXPECT_EQ(mean.mean, 4);
  EXPECT_NEAR(mean.low.value_or(0), -0.389945, 1e-6);
  EXPECT_NEAR(mean.high.value_or(0), 8.389945, 1e-6);
  const Estimate share = estimate_share(std::vector<double>(10, 0.0));
  EXPECT_EQ(share.low, 0);
  EXPECT_NEAR(share.high.value_or(0), 0.2775328, 1e-6);
  EXPECT_EQ(estimate_mean(std::vector<double>{7}).low, std::nullopt);
}

// y: young. u: full, in place of a refused one. e: full, at once after a young one. s: System.gc().
RunMeasures totals_of(std::string_view letters) {
  RunMeter totals;
  std::uint64_t gc = 0;
  for (const char letter : letters) {
    const Rule rule = letter == 'y'   ? rule::kEdenFull
                      : letter == 'u' ? rule::kPromotionUnsafe
                      : letter == 'e' ? rule::kAverageExceedsFree
                                      : rule::kSystemGc;
    totals.on_collection(
        {.gc = ++gc, .kind = letter == 'y' ? CollectionKind::young : CollectionKind::full, .reason = {rule}});
  }
  return totals.finish({});
}

TEST(LockIn, TakesTenForcedFullCollectionsWithNoFreeYoungOneBetween) {
  EXPECT_FALSE(totals_of("uuuuuuuuuyuuuuuuuuu").locked_in());
  EXPECT_FALSE(totals_of("ssssssssssss").locked_in());
  EXPECT_FALSE(totals_of("yeyeyeyeyeyyeyeyeyeye").locked_in());
  EXPECT_TRUE(totals_of("yeyeyeyeyeyeyeyeyeye").locked_in());
  EXPECT_EQ(totals_of("yuyuuuuusuuuuuy").longest_streak.first_gc, 4);
  EXPECT_EQ(totals_of("yuyuuuuusuuuuuy").longest_streak.length, 10);
}

TEST(OpenLoop, CountsWhatAWeightWouldHaveGotWrong) {
  PromotionSeries series;
  const auto score_weight = [&](unsigned weight) {
    return score_average(series, GCStats(estimator_settings(Flags{.adaptive_size_policy_weight = weight, .promoted_padding = 0}, &Flags::adaptive_size_policy_weight)));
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

TEST(Summary, PairsRunsByReplicationAndLeavesOutThoseThatRanOutOfMemory) {
  const Workspace workspace;
  const RunsTable columns({});
  std::string text = columns.table.info().header();
  const auto add = [&](std::uint64_t setting, std::uint64_t objects, Outcome outcome = Outcome::completed) {
    const RunMeasures measures = RunMeter().finish({.outcome = outcome, .allocated_objects = objects});
    columns.table.append_row(text, "", {{.setting = setting}, {}, measures});
  };
  for (const int objects : {100, 900, 500}) add(1, objects);
  add(2, 101);
  add(2, 7, Outcome::out_of_memory);
  add(2, 503);
  write_file("runs.csv", text);
  text.clear();
  write_summary({}, CsvTable("runs.csv"), [&](std::string_view piece) { text += piece; });
  EXPECT_THAT(text,
              testing::ContainsRegex("\n2,serial,allocated_objects,2,302,[^\n]*,101,503,1,2,2,-10.706205,14.706205\n"));
  EXPECT_THAT(text, testing::HasSubstr("\n2,serial,out_of_memory,3,0.33333333333333,"));
}

TEST(CellText, LeavesNumbersAloneAndDisarmsTheRest) {
  EXPECT_EQ(as_cell_text("-1.5"), "-1.5");
  EXPECT_EQ(as_cell_text("\t=cmd|x"), "'=cmd|x");
  EXPECT_EQ(as_cell_text("-Xmx1g,\"a\"\n"), "'-Xmx1g;'a' ");
}

TEST(ColumnsPage, IsCurrent) { expect_generated_file_is_current("docs/columns.md", column_reference_page()); }

}  // namespace
}  // namespace gcsim
