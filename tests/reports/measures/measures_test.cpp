#include "reports/measures/measures.h"

#include <set>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "reports/measures/run_meter.h"

namespace gcsim {
namespace {

using namespace std::chrono_literals;

// Young pauses of 1 to 100 ms, one each second, in a run of 101 s.
RunMeasures run_with_a_hundred_pauses() {
  RunMeter meter;
  for (int i = 1; i <= 100; ++i) meter.on_pause({PauseKind::young, i * 1s, i * 1ms});
  return meter.finish({.end = 101s});
}

TEST(Measures, GiveValuesOfTheirOwnTypes) {
  const RunMeasures run = run_with_a_hundred_pauses();
  EXPECT_EQ(kMeasures.young_pauses.count(run), 100);
  EXPECT_EQ(kMeasures.young_pauses.p99(run), 99ms);
  EXPECT_EQ(kMeasures.pause_total(run), 5050ms);
  EXPECT_DOUBLE_EQ(kMeasures.gc_percent(run).value_or(Percent{}).value, 5);
  EXPECT_EQ(kMeasures.locked_in(run), false);
}

TEST(Measures, HaveNoValueWhereTheyHaveNoMeaning) {
  const RunMeasures run = run_with_a_hundred_pauses();
  EXPECT_EQ(kMeasures.full_pauses.max(run), std::nullopt);
  EXPECT_EQ(kMeasures.mark_cons_ratio.any().number(run), std::nullopt);
}

TEST(Measures, AreFoundByTheNameOfTheirColumn) {
  const AnyMeasure* const found = kMeasures.find("young_pause_p99_ns");
  ASSERT_EQ(found, &kMeasures.young_pauses.p99.any());
  EXPECT_TRUE(std::holds_alternative<Duration>(found->zero));
  EXPECT_EQ(found->number(run_with_a_hundred_pauses()), 99e6);
  EXPECT_EQ(kMeasures.find("young_pause_p99"), nullptr);
}

TEST(Measures, EachHasItsOwnName) {
  std::set<std::string> names;
  for (const AnyMeasure& measure : kMeasures.all()) EXPECT_TRUE(names.insert(measure.name).second) << measure.name;
}

}  // namespace
}  // namespace gcsim
