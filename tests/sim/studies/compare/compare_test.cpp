#include <algorithm>

#include <absl/strings/str_replace.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/sim/studies/study_testing.h"
#include "tests/support/csv_table.h"

namespace gcsim {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class Compare : public testing::Test {
 protected:
  Compare() {
    write_burst_trace();
    write_scenario();
  }

  // On one line.
  static std::string prose(const CommandResult& result) {
    return absl::StrReplaceAll(result.out, {{"\n    ", " "}, {"\n", " "}});
  }

  Workspace workspace;
};

TEST_F(Compare, RunsEachCollectorUnderItsOwnWeightFlag) {
  succeed({"compare", "s.json", "--weights", "20,70-71", "--collectors", "cms,Serial", "-o", "out"});
  EXPECT_THAT(column_of("out/runs.csv", "collector"), ElementsAre("cms", "cms", "cms", "serial", "serial", "serial"));
  EXPECT_THAT(column_of("out/runs.csv", "weight"), ElementsAre("20", "70", "71", "20", "70", "71"));
  EXPECT_EQ(column_of("out/runs.csv", "promotion_weight"), column_of("out/runs.csv", "weight"));
  EXPECT_THAT(column_of("out/runs.csv", "baseline_setting"), ElementsAre("1", "1", "1", "4", "4", "4"));
}

TEST_F(Compare, TakesItsWeightsFromASweepOfThemAndKeepsOtherAxes) {
  write_scenario(R"("collector": "serial", "sweep": {"CMSExpAvgFactor": [5, 6], "PromotedPadding": [0, 1]})");
  succeed({"compare", "s.json", "-o", "out"});
  EXPECT_THAT(column_of("out/runs.csv", "weight"), ElementsAre("5", "6", "5", "6"));
  EXPECT_THAT(column_of("out/runs.csv", "PromotedPadding"), ElementsAre("0", "0", "1", "1"));
}

TEST_F(Compare, SaysWhichWeightsLockInFromWhenAndWhy) {
  const std::string said =
      prose(succeed({"compare", "s.json", "--collectors", "serial", "--weights", "50,100", "-o", "out"}));
  EXPECT_THAT(column_of("out/runs.csv", "locked_in"), ElementsAre("1", "0"));
  EXPECT_THAT(said, HasSubstr("weight 50 locks into full collections, from collection " +
                              column_of("out/runs.csv", "lock_in_gc")[0] + "; weight 100 does not."));
  EXPECT_THAT(said, HasSubstr("never the deviation"));
}

TEST_F(Compare, GivesBothAveragesTheSeriesOfARunAndAtItsWeightTheyEqualItsOwn) {
  succeed({"compare", "s.json", "--collectors", "serial", "--weights", "50,90", "-o", "out"});
  const CsvTable averages("out/averages.csv");
  const std::uint64_t run = averages.rows().front().whole("run");
  const CsvTable collections("out/collections.csv", run);
  std::size_t compared = 0;
  for (const CsvRow& row : averages.rows()) {
    EXPECT_EQ(row.text("gcstats_padded_avg_bytes"), row.text("cmsgcstats_padded_avg_bytes"));
    if (row.text("weight") != column_of("out/runs.csv", "weight").at(run - 1)) continue;
    const CsvRow& collection = collections.rows()[row.whole("gc") - 1];
    EXPECT_EQ(row.text("gcstats_padded_avg_bytes"), collection.text("padded_avg_promoted_bytes"));
    EXPECT_EQ(row.text("gcstats_refuses"), collection.text("refused"));
    ++compared;
  }
  EXPECT_EQ(2 * compared, averages.rows().size());
}

TEST_F(Compare, SaysSoIfTheSeedChangesNothing) {
  const auto said = [](const std::string& allocate) {
    write_file("s.json", R"({"replications": 2, "workload": {"size": "4k", "allocate": )" + allocate + "}}");
    return prose(succeed({"compare", "s.json", "--collectors", "serial"}));
  };
  EXPECT_THAT(said(R"("1m")"), HasSubstr("The seed changed nothing"));
  EXPECT_THAT(said(R"({"from": "1m", "to": "2m"})"), testing::Not(HasSubstr("The seed changed nothing")));
}

TEST_F(Compare, TakesATraceInPlaceOfAScenario) {
  ASSERT_EQ(run_gcsim({"trace", "convert", "burst.gctrace", "t.gctb.zst"}).status, 0);
  succeed({"compare", "t.gctb.zst", "-Xmx8m", "--collectors", "serial", "-o", "trace"});
  write_file("s.json", R"({"flags": "-Xmx8m", "workload": {"trace": "burst.gctrace"}})");
  succeed({"compare", "s.json", "--collectors", "serial", "-o", "scenario"});
  EXPECT_EQ(tables_in("trace"), tables_in("scenario"));
}

TEST_F(Compare, RejectsWeightsAndCollectorsThatDoNotExist) {
  EXPECT_THAT(run_gcsim({"compare", "s.json", "--weights", "10,101"}).err,
              HasSubstr("--weights: expected a whole number from 0 to 100"));
  EXPECT_THAT(run_gcsim({"compare", "s.json", "--collectors", "zgc"}).err,
              HasSubstr("expected one of serial, parallel, cms, g1"));
}

using Explain = Compare;

TEST_F(Explain, NamesTheRuleItsOperandsAndTheNearestWeightUnderWhichARunReallyDiffers) {
  const auto kinds_at = [](int weight) {
    succeed({"run", "s.json", "-XX:AdaptiveSizePolicyWeight=" + std::to_string(weight), "-o", "out", "--overwrite"});
    return column_of("out/collections.csv", "kind");
  };
  const std::vector<std::string> kinds = kinds_at(10);
  const auto index = static_cast<std::size_t>(std::ranges::find(kinds, "full") - kinds.begin());
  const std::string said = prose(run_gcsim({"explain", "out", "--gc", std::to_string(index + 1)}));
  EXPECT_THAT(said, HasSubstr("Rule promotion_unsafe"));
  EXPECT_THAT(said, HasSubstr(column_of("out/collections.csv", "attempt_old_room_bytes").at(index)));

  const std::string_view option = "-XX:AdaptiveSizePolicyWeight=";
  ASSERT_THAT(said, HasSubstr(std::string(option)));
  const int weight = std::stoi(said.substr(said.find(option) + option.size()));
  EXPECT_EQ(kinds_at(weight).at(index), "young");
  EXPECT_EQ(kinds_at(weight < 10 ? weight + 1 : weight - 1).at(index), "full");
}

TEST_F(Explain, NamesTheLowestOccupancyThatWouldNotHaveStartedACycleThen) {
  const auto first_cycle_after = [](const std::string& percent) {
    succeed({"run", "s.json", "--set", "collector=cms", "-XX:+UseCMSInitiatingOccupancyOnly",
             "-XX:CMSInitiatingOccupancyFraction=" + percent, "-o", percent});
    return std::stoi(column_of(percent + "/cycles.csv", "after_gc").at(0));
  };
  const int early = first_cycle_after("5");
  const std::string said = prose(run_gcsim({"explain", "5", "--cycle", "1"}));
  const std::string option = "-XX:CMSInitiatingOccupancyFraction=";
  ASSERT_THAT(said, HasSubstr(option));
  const int percent = std::stoi(said.substr(said.find(option) + option.size()));
  EXPECT_GT(first_cycle_after(std::to_string(percent)), early);
  EXPECT_EQ(first_cycle_after(std::to_string(percent - 1)), early);
}

TEST_F(Explain, SaysWhatThereIsWhenAskedForWhatThereIsNot) {
  succeed({"run", "s.json", "-o", "out"});
  EXPECT_THAT(run_gcsim({"explain", "out", "--gc", "9999"}).err, HasSubstr("no collection 9999; expected 1 to "));
  EXPECT_THAT(run_gcsim({"explain", "out", "--gc", "1", "--run", "2"}).err, HasSubstr("a run from 1 to 1"));
  EXPECT_THAT(run_gcsim({"explain", "out", "--cycle", "1"}).err, HasSubstr("has no cycles"));
  EXPECT_THAT(run_gcsim({"explain", ".", "--gc", "1"}).err, HasSubstr("expected a results folder"));
}

}  // namespace
}  // namespace gcsim
