#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "reports/measures/intervals.h"
#include "reports/tables/derived_tables.h"
#include "tests/support/workspace.h"

namespace gcsim {
namespace {

using testing::ContainsRegex;

Estimate of_pairs(std::size_t gains, std::size_t losses, std::size_t all) {
  std::vector<double> differences(gains, 1);
  differences.resize(gains + losses, -1);
  differences.resize(all, 0);
  return estimate_share_difference(differences);
}

// Where all pairs agree, Tango's equation can be solved by hand: (n - z²) / (n + z²), and z² / (n + z²).
TEST(ShareDifference, HasWidthThoughAllPairsAgree) {
  EXPECT_NEAR(of_pairs(3, 0, 3).low.value_or(1), -0.122994, 1e-6);
  EXPECT_EQ(of_pairs(3, 0, 3).high, 1);
  EXPECT_NEAR(of_pairs(0, 0, 10).high.value_or(0), 0.277533, 1e-6);
  EXPECT_NEAR(of_pairs(0, 0, 10).low.value_or(0), -0.277533, 1e-6);
  EXPECT_EQ(of_pairs(1, 0, 1).low, std::nullopt);
}

// The survey of 1,600 voters in Agresti's "Categorical Data Analysis".
TEST(ShareDifference, IsThatOfATextbook) {
  const Estimate estimate = of_pairs(86, 150, 1600);
  EXPECT_EQ(estimate.mean, -0.04);
  EXPECT_NEAR(estimate.low.value_or(0), -0.059, 5e-4);
  EXPECT_NEAR(estimate.high.value_or(0), -0.021, 5e-4);
}

std::string summary_of(const std::string& runs) {
  const Workspace workspace;
  write_file("runs.csv", "run,setting,seed,collector,outcome,baseline_setting,locked_in,full_collections\n" + runs);
  std::string text;
  write_summary({}, CsvTable("runs.csv"), [&](std::string_view piece) { text += piece; });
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
