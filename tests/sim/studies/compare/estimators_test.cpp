// Another promotion estimator, through the commands.

#include <filesystem>
#include <regex>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "reports/explain/explanation.h"
#include "reports/promotion/average_advisor.h"
#include "tests/sim/studies/study_testing.h"
#include "tests/support/csv_table.h"

namespace gcsim {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

class AnotherEstimator : public testing::Test {
 protected:
  AnotherEstimator() {
    write_burst_trace();
    write_scenario();
  }

  // On one line.
  static std::string explain(const std::string& gc) {
    const CommandResult result = run_gcsim({"explain", "out", "--gc", gc});
    EXPECT_EQ(result.status, 0) << result.err;
    return std::regex_replace(result.out, std::regex("\n *"), " ");
  }

  // Keeps room for the most that any of the last five collections promoted.
  static void run_window(const std::string& window = "5") {
    succeed({"run", "s.json", "-XX:PromotionEstimator=window_percentile", "-XX:PercentileRank=100", "--set",
             "PercentileWindow=" + window, "-o", "out", "--overwrite"});
  }

  static std::vector<std::string> refused_collections() {
    std::vector<std::string> refused;
    const CsvTable collections("out/collections.csv");
    for (const CsvRow& row : collections.rows()) {
      if (row.text("refused") == "1") refused.emplace_back(row.text("gc"));
    }
    return refused;
  }

  static void replace_in(const std::string& file, const std::string& from, const std::string& to) {
    write_file(file, std::regex_replace(read_file(file), std::regex(from), to));
  }

 private:
  Workspace workspace_;
};

TEST_F(AnotherEstimator, IsNamedInTheTablesAndSaidToBeNoRealJvms) {
  write_scenario(R"("sweep": {"PromotionEstimator": ["hotspot", "window_percentile"], "PercentileWindow": [3]})");
  const CommandResult result = succeed({"run", "s.json", "-o", "out"});
  EXPECT_THAT(column_of("out/runs.csv", "estimator"),
              ElementsAre("hotspot", "window_percentile PercentileWindow=3 PercentileRank=90"));
  EXPECT_THAT(result.out, HasSubstr("is not what any real JVM does"));

  EXPECT_THAT(succeed({"run", "s.json", "-XX:PromotionEstimator=hotspot"}).out, Not(HasSubstr("any real JVM")));
}

TEST_F(AnotherEstimator, BringsAWarningOnlyIfAFlagThatItIgnoresVariesBesideIt) {
  write_scenario(R"("sweep": {"PromotionEstimator,AdaptiveSizePolicyWeight": [["hotspot", 10], ["survival", 90]]})");
  EXPECT_THAT(succeed({"run", "s.json"}).err, Not(HasSubstr("ignores")));
  write_scenario(R"("sweep": {"PromotionEstimator": ["survival"], "AdaptiveSizePolicyWeight": [10, 90]})");
  EXPECT_THAT(succeed({"run", "s.json"}).err, HasSubstr("no effect where the estimator survival ignores"));
}

TEST_F(AnotherEstimator, GetsARemedyInItsOwnParametersThatARunBearsOut) {
  run_window();
  const std::vector<std::string> refused = refused_collections();
  ASSERT_EQ(refused.size(), 5U);
  EXPECT_THAT(explain(refused.back()),
              AllOf(HasSubstr("-XX:PercentileWindow=4 (it is 5) would have let a young collection run, and decided as"),
                    HasSubstr("which no real JVM has"), Not(HasSubstr("PromotedPadding"))));
  run_window("4");
  EXPECT_EQ(refused_collections(), std::vector(refused.begin(), refused.end() - 1));
}

TEST_F(AnotherEstimator, GetsNoRemedyFromAnEstimatorThatDoesNotRepeatTheRun) {
  for (const auto& [from, to] : {std::pair{"window_percentile", "elsewhere"}, {"Rank=100", "Rank=10"}}) {
    std::filesystem::remove_all("out");
    run_window();
    replace_in("out/runs.csv", from, to);
    const StoredRuns runs("out");
    const StoredTable collections(kCollections, "out");
    EXPECT_THAT(explain_collection({{}, runs.rows().front(), {collections.rows()}, AverageAdvisor()},
                                   std::stoul(refused_collections().back())),
                HasSubstr("Only the gcsim that made this run"));
  }
}

TEST_F(AnotherEstimator, JoinsTheOpenLoopAndThereRepeatsItsOwnRun) {
  succeed({"compare", "s.json", "-XX:PromotionEstimator=window_percentile", "--weights", "10,50", "--collectors",
           "serial", "-o", "out"});
  EXPECT_THAT(column_of("out/open_loop.csv", "weight"), ElementsAre("10", "50", ""));
  const std::vector<std::string> own = column_of("out/collections.csv", "padded_avg_promoted_bytes");
  const CsvTable averages("out/averages.csv");
  std::size_t compared = 0;
  for (const CsvRow& row : averages.rows()) {
    if (row.text("estimator") == "hotspot") continue;
    EXPECT_EQ(row.text("gcstats_padded_avg_bytes"), own.at(row.whole("gc") - 1));
    EXPECT_EQ(row.text("gcstats_refuses"), row.text("refused"));
    ++compared;
  }
  EXPECT_GT(compared, 50U);
}

TEST_F(AnotherEstimator, ThatTakesOutcomesIsJudgedByNoReplay) {
  const std::string said = succeed({"compare", "s.json", "-XX:PromotionEstimator=survival", "--weights", "10,50",
                                    "--collectors", "serial", "-o", "compared"})
                               .out;
  EXPECT_THAT(said, HasSubstr("A promotion series says too little to judge survival"));
  EXPECT_THAT(column_of("compared/open_loop.csv", "estimator"), ElementsAre("hotspot", "hotspot"));

  succeed({"run", "s.json", "-XX:PromotionEstimator=survival", "-o", "out"});
  const std::vector<std::string> refused = refused_collections();
  ASSERT_FALSE(refused.empty());
  EXPECT_THAT(explain(refused.back()), AllOf(HasSubstr("only another run can show"), Not(HasSubstr("would have let"))));
  EXPECT_THAT(run_gcsim({"log", "out/gc.log", "--estimators", "survival"}).err,
              HasSubstr("needs more than a log says"));
}

TEST_F(AnotherEstimator, IsGivenALogsPromotionsButNeverTakenForItsJvms) {
  succeed({"run", "s.json", "-o", "run"});
  succeed({"log", "run/gc.log", "--weights", "10", "--estimators", "decaying_margin,hotspot,window_percentile", "-o",
           "out"});
  EXPECT_THAT(column_of("out/runs.csv", "estimator"), ElementsAre("hotspot"));
  EXPECT_THAT(column_of("out/open_loop.csv", "estimator"),
              ElementsAre("hotspot", "decaying_margin", HasSubstr("window_percentile")));
  EXPECT_EQ(run_gcsim({"log", "run/gc.log", "--weights", "10", "-o", "out"}).status, 2);
  EXPECT_THAT(run_gcsim({"log", "run/gc.log", "-XX:PromotionEstimator=decaying_margin"}).err,
              HasSubstr("--estimators"));
}

}  // namespace
}  // namespace gcsim
