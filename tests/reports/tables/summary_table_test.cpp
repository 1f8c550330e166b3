#include "reports/tables/summary_table.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "reports/measures/run_meter.h"
#include "tests/support/partial_table.h"
#include "tests/support/workspace.h"

namespace gcsim {
namespace {

using testing::ContainsRegex;

TEST(Summary, PairsRunsByReplicationAndLeavesOutThoseThatRanOutOfMemory) {
  const Workspace workspace;
  const Table<FinishedRun> table = kRuns.with_axes({});
  std::string text = table.info().header();
  const auto add = [&](std::uint64_t setting, std::uint64_t objects, Outcome outcome = Outcome::completed) {
    const RunMeasures measures = RunMeter().finish({.outcome = outcome, .allocated_objects = objects});
    table.append_row(text, "", {{.setting = setting}, {}, measures});
  };
  for (const int objects : {100, 900, 500}) add(1, objects);
  add(2, 101);
  add(2, 7, Outcome::out_of_memory);
  add(2, 503);
  write_file("runs.csv", text);
  text.clear();
  write_summary({}, StoredRuns(".").rows(), [&](std::string_view piece) { text += piece; });
  EXPECT_THAT(text,
              testing::ContainsRegex("\n2,serial,allocated_objects,2,302,[^\n]*,101,503,1,2,2,-10.706205,14.706205\n"));
  EXPECT_THAT(text, testing::HasSubstr("\n2,serial,out_of_memory,3,0.33333333333333,"));
}

std::string summary_of(const std::string& runs) {
  const Workspace workspace;
  write_table(kRuns.with_axes({}).info(),
              "run,setting,seed,collector,outcome,baseline_setting,locked_in,full_collections\n" + runs);
  std::string text;
  write_summary({}, StoredRuns(".").rows(), [&](std::string_view piece) { text += piece; });
  return text;
}

TEST(Summary, GivesADifferenceOfSharesItsScoreIntervalAndABaselineNone) {
  const std::string text = summary_of(
      "1,1,1,serial,completed,1,0,0\n2,1,2,serial,completed,1,0,0\n3,1,3,serial,completed,1,0,0\n"
      "4,2,1,serial,completed,1,1,20\n5,2,2,serial,completed,1,1,30\n6,2,3,serial,completed,1,1,40\n");
  EXPECT_THAT(text, ContainsRegex("\n2,serial,locked_in,[^\n]*,1,3,1,-0.12299[0-9]*,1\n"));
  EXPECT_THAT(text, ContainsRegex("\n1,serial,locked_in,[^\n]*,1,3,0,0,0\n"));
}

TEST(Summary, PairsTheRunsThatAnUnfinishedStudyHasByTheirSeeds) {
  const std::string text = summary_of(
      "1,1,1,serial,completed,1,0,100\n2,1,2,serial,completed,1,0,5\n"
      "4,2,2,serial,completed,1,0,7\n7,4,1,serial,completed,3,0,9\n");
  EXPECT_THAT(text, ContainsRegex("\n2,serial,full_collections,[^\n]*,1,1,2,,\n"));
  EXPECT_THAT(text, ContainsRegex("\n4,serial,full_collections,[^\n]*,3,0,,,\n"));
}

}  // namespace
}  // namespace gcsim
