#include "model/config/jdks/jdks.h"

#include <absl/strings/str_replace.h>
#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "sim/studies/results/manifest.h"
#include "tests/sim/studies/study_testing.h"
#include "tests/support/csv_table.h"

namespace gcsim {
namespace {

using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

class CompareJdks : public testing::Test {
 protected:
  CompareJdks() {
    write_burst_trace();
    write_scenario();
  }

  // What the command prints, on one line. Its results are in out/.
  static std::string said_by(std::vector<std::string> arguments) {
    arguments.insert(arguments.end(), {"-o", "out", "--overwrite"});
    return absl::StrReplaceAll(succeed(arguments).out, {{"\n", " "}});
  }

  static std::vector<std::string> column(std::string_view name) { return column_of("out/runs.csv", name); }

  Workspace workspace;
};

TEST_F(CompareJdks, GivesEachJdkTheRunThatItHasAlone) {
  said_by({"compare", "s.json", "--jdks", "25,8", "--collectors", "serial", "--weights", "10,50"});
  EXPECT_THAT(column("jdk"), ElementsAre("25", "25", "8", "8"));
  EXPECT_EQ(column("rules_jdk"), column("jdk"));
  EXPECT_THAT(column("baseline_setting"), ElementsAre("1", "1", "3", "3"));
  succeed({"run", "s.json", "--set", "jdk=25", "-XX:AdaptiveSizePolicyWeight=50", "-o", "alone"});
  EXPECT_EQ(column("pause_total_ns").at(1), column_of("alone/runs.csv", "pause_total_ns").at(0));
  EXPECT_NE(column("pause_total_ns").at(1), column("pause_total_ns").at(3));
}

TEST_F(CompareJdks, LeavesOutACollectorThatAJdkLacksWithANoteThatStays) {
  const std::string note = "CMS is left out on JDK 21 and 25, which do not have it.";
  EXPECT_THAT(said_by({"compare", "s.json", "--jdks", "21,8,25", "--collectors", "cms,serial", "--weights", "10,50"}),
              testing::AllOf(HasSubstr(note), Not(HasSubstr("Caveat"))));
  EXPECT_THAT(column("jdk"), ElementsAre("8", "8", "21", "21", "8", "8", "25", "25"));
  EXPECT_THAT(column("baseline_setting"), ElementsAre("1", "1", "3", "3", "5", "5", "7", "7"));
  EXPECT_THAT(run_gcsim({"report", "out"}).out, HasSubstr(note));
  EXPECT_THAT(read_file("out/report.html"), HasSubstr(note));
  EXPECT_THAT(read_file("out/latex/jdks.tex"), HasSubstr("JDK 21"));
}

TEST_F(CompareJdks, FailsIfNoJdkHasTheCollector) {
  const CommandResult result = run_gcsim({"compare", "s.json", "--jdks", "21", "--collectors", "cms"});
  EXPECT_EQ(result.status, 2);
  EXPECT_THAT(result.err, HasSubstr("CMS is left out on JDK 21"));
}

TEST_F(CompareJdks, KeepsToAJdkThatTheScenarioNames) {
  write_scenario(R"("jdk": 21)");
  EXPECT_THAT(said_by({"compare", "s.json"}), HasSubstr("CMS is left out on JDK 21"));
  EXPECT_THAT(column("jdk"), Each("21"));
}

TEST_F(CompareJdks, RunsAJdkWithoutTheOptionsThatOnlyOthersHave) {
  write_file("s.json", R"({"flags": "-XX:+UseConcMarkSweepGC -XX:CMSInitiatingOccupancyFraction=70 -Xmx16m",
                           "workload": {"size": 24, "allocate": "1m"}})");
  EXPECT_THAT(said_by({"compare", "s.json", "--jdks", "8,25", "--collectors", "serial", "--weights", "10",
                       "-XX:+UseCompactObjectHeaders"}),
              testing::AllOf(HasSubstr("JDK 8 does not accept -XX:+UseCompactObjectHeaders, so"),
                             HasSubstr("JDK 25 does not accept -XX:CMSInitiatingOccupancyFraction=70, so"),
                             HasSubstr("some runs with compact headers")));
  EXPECT_THAT(column("layout"), ElementsAre("default", "compact headers"));
}

TEST_F(CompareJdks, RefusesAnOptionThatNoneOfThemHas) {
  const CommandResult result = run_gcsim({"compare", "s.json", "--jdks", "8,21", "-XX:+UseCompactObjectHeaders"});
  EXPECT_EQ(result.status, 2);
  EXPECT_THAT(result.err, HasSubstr("UseCompactObjectHeaders"));
}

TEST_F(CompareJdks, TakesEachCollectorsOwnDefaultWeightOverTheScenarios) {
  said_by({"compare", "s.json", "--weights", "default,50", "--collectors", "serial,cms", "-XX:CMSExpAvgFactor=7"});
  EXPECT_THAT(column("weight"), ElementsAre("default", "50", "default", "50"));
  EXPECT_THAT(column("promotion_weight"), ElementsAre("10", "50", "50", "50"));
  EXPECT_THAT(column_of("out/open_loop.csv", "weight"), ElementsAre("10", "50"));
}

TEST_F(CompareJdks, LeadsWithWhatTheJdkChangesMostAndCountsEachJdkApart) {
  write_file("s.json", R"({"flags": "-Xms60m -Xmx60m -Xmn20m -XX:-UseAdaptiveSizePolicy -XX:ParallelGCThreads=1",
      "workload": {"size": "2k", "objects": {"share": "2%", "lifetime": {"mean": "300m"}}, "phases": [
        {"allocate": "600m"}, {"allocate": "29m", "objects": {"lifetime": "forever"}}, {"allocate": "1200m"}]}})");
  const std::string said =
      said_by({"compare", "s.json", "--jdks", "8,25", "--collectors", "parallel,serial", "--weights", "10"});
  EXPECT_THAT(column("lock_in_ended"), ElementsAre("0", "0", "0", "1"));
  const std::vector<std::string> full = column("full_collections");
  const std::string answer = fmt::format(
      "On JDK 25 Serial gets out of the lock-in: {} full collections against {} on JDK 8", full.at(3), full.at(2));
  EXPECT_LT(said.find(answer), said.find("Parallel")) << said;
  EXPECT_THAT(said, testing::AllOf(HasSubstr("It stays locked in on every one of these JDKs."),
                                   HasSubstr("On JDK 25, 2 of 2 runs lock"), Not(HasSubstr("of 4 runs"))));
}

TEST_F(CompareJdks, RunsCmsOnTheDefaultJdkIfOnlyTheRecordingNamesOneThatLacksIt) {
  write_file("t.gctrace", "gctrace 2\n#@ jdk 25\ngc\n");
  EXPECT_THAT(said_by({"compare", "t.gctrace", "-Xmx16m", "--weights", "10"}), HasSubstr("so CMS runs on JDK 8."));
  EXPECT_THAT(column("collector"), ElementsAre("serial", "parallel", "cms"));
  EXPECT_THAT(column("jdk"), ElementsAre("25", "25", "8"));

  write_file("again.json", read_results("out").scenario);
  succeed({"compare", "again.json", "-o", "again"});
  EXPECT_EQ(read_file("again/runs.csv"), read_file("out/runs.csv"));
}

TEST_F(CompareJdks, KeepsEachRecordingOfASweepOnItsOwnJdkWhereThatHasTheCollector) {
  for (const int jdk : {11, 25}) write_file(fmt::format("{}.gctrace", jdk), fmt::format("gctrace 2\n#@ jdk {}\n", jdk));
  for (const char* const first : {"11.gctrace", "25.gctrace"}) {
    said_by({"compare", first, "-Xmx16m", "--weights", "10", "--collectors", "serial,cms", "--set",
             R"(sweep.workload.trace=["11.gctrace", "25.gctrace"])"});
    EXPECT_THAT(column("collector"), ElementsAre("serial", "cms", "serial", "cms"));
    EXPECT_THAT(column("jdk"), ElementsAre("11", "11", "25", "8"));
  }
}

TEST_F(CompareJdks, ASweepOfJdksHasTheSameTableAndNamesEachRelease) {
  write_scenario(R"("sweep": {"jdk": [8, 25], "AdaptiveSizePolicyWeight": [50, 51]})");
  EXPECT_THAT(said_by({"run", "s.json"}),
              testing::AllOf(HasSubstr("Full collections by JDK"), HasSubstr("2 of 2 runs on JDK 8 locked"),
                             HasSubstr("JDK 8 and 25 (8u472 and 25.0.2).")));
}

TEST_F(CompareJdks, TheOpenLoopRepeatsARunsOwnAverageOnEveryJdk) {
  write_file("s.json", R"({"flags": "-Xms10m -Xmx10m -Xmn4m -XX:-UseAdaptiveSizePolicy", "workload": {"size": "20k",
      "phases": [{"allocate": "30m"}, {"allocate": "5400k", "objects": {"lifetime": "forever"}},
                 {"allocate": "200m", "objects": {"lifetime": "40k"}}]}})");
  for (const Jdk& jdk : jdks()) {
    for (const char* const collector : {"serial", "parallel"}) {
      SCOPED_TRACE(fmt::format("{} on {}", collector, jdk.version));
      said_by(
          {"compare", "s.json", "--jdks", std::to_string(jdk.version), "--collectors", collector, "--weights", "50"});
      ASSERT_NE(column("forced_full_collections").at(0), "0");
      const CsvTable collections("out/collections.csv");
      const CsvTable averages("out/averages.csv");
      ASSERT_FALSE(averages.rows().empty());
      for (const CsvRow& row : averages.rows()) {
        const CsvRow& collection = collections.rows()[row.whole("gc") - 1];
        EXPECT_EQ(row.text("gcstats_padded_avg_bytes"), collection.text("padded_avg_promoted_bytes"));
        EXPECT_EQ(row.text("gcstats_refuses"), collection.text("refused"));
      }
    }
  }
}

}  // namespace
}  // namespace gcsim
