#include <filesystem>
#include <regex>

#include <absl/strings/str_replace.h>
#include <absl/strings/str_split.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "reports/text/readable.h"
#include "tests/sim/studies/study_testing.h"

namespace gcsim {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class TriedAdvice : public testing::Test {
 protected:
  static std::string explained(std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), "explain");
    const CommandResult result = run_gcsim(arguments);
    EXPECT_EQ(result.status, 0) << result.err;
    return absl::StrReplaceAll(result.out, {{"\n    ", " "}, {"\n", " "}});
  }

  static void keep_alive(const std::string& size) {
    write_file("in/s.json", R"({"flags": "-XX:+UseSerialGC -Xms24m -Xmx24m -Xmn8m", "workload": {"size": "4k",
        "phases": [{"allocate": ")" +
                                size + R"(", "objects": {"lifetime": "forever"}}, {"allocate": "100m"}]}})");
  }

 private:
  Workspace workspace_;
};

TEST_F(TriedAdvice, HasTheEffectThatARunWithItsOptionsHas) {
  keep_alive("18m");
  succeed({"run", "in/s.json", "--set", "sweep.SurvivorRatio=[8,4]", "-o", "out"});
  const std::string advice = explained({"out", "--run", "2"});
  std::smatch found;
  ASSERT_TRUE(std::regex_search(advice, found, std::regex(R"(tried +paused .*? (-Xms\S+ -Xmx\S+) +(\S+ \w+))")))
      << advice;
  std::vector<std::string> again{"run", "in/s.json", "-XX:SurvivorRatio=4", "-o", "again"};
  for (const std::string& option : std::vector<std::string>(absl::StrSplit(found.str(1), ' '))) again.push_back(option);
  succeed(again);
  EXPECT_EQ(found.str(2), readable_time(std::stod(column_of("again/runs.csv", "pause_total_ns").at(0))));
}

TEST_F(TriedAdvice, IsLeftOutIfItDoesNotHelp) {
  keep_alive("200m");
  succeed({"run", "in/s.json", "-o", "out"});
  EXPECT_THAT(explained({"out", "--no-trials"}), HasSubstr("Raise -Xmx"));
  EXPECT_THAT(explained({"out"}),
              AllOf(Not(HasSubstr("-Xmx")), HasSubstr("Look for a leak"), HasSubstr("None of it helped")));
}

TEST_F(TriedAdvice, NeedsTheTraceAsItWas) {
  keep_alive("18m");
  ASSERT_EQ(run_gcsim({"trace", "generate", "in/s.json", "in/t.gctb"}).status, 0);
  write_file("in/t.json", R"({"flags": "-Xms24m -Xmx24m -Xmn8m", "workload": {"trace": "t.gctb"}})");
  succeed({"compare", "in/t.json", "--collectors", "serial", "--weights", "10,90", "-o", "out"});
  EXPECT_THAT(explained({"out", "--run", "2"}), HasSubstr("no change"));
  std::filesystem::remove("in/t.gctb");
  EXPECT_THAT(explained({"out"}),
              AllOf(HasSubstr("Raise -Xmx"), HasSubstr("not tried, because in/t.gctb is not there")));
}

TEST_F(TriedAdvice, OnALogIsTriedOnAGivenScenario) {
  keep_alive("18m");
  succeed({"run", "in/s.json", "-o", "out"});
  succeed({"log", "out/gc.log", "-o", "log"});
  EXPECT_THAT(explained({"log"}), AllOf(Not(HasSubstr("no change")), HasSubstr("--scenario")));
  EXPECT_THAT(explained({"log", "--scenario", "in/s.json"}),
              AllOf(HasSubstr("no change"), HasSubstr("Times come from")));
  EXPECT_EQ(run_gcsim({"explain", "log", "--scenario", "g1-pause-goal"}).status, 2);
}

TEST_F(TriedAdvice, OnRegionsIsNotTriedWhereAFitGuessedTheSizesOfObjects) {
  write_file("s.json", R"({"jdk": 21, "flags": "-Xms64m -Xmx64m", "workload": {"allocate": "600m", "size": "1100k"}})");
  succeed({"run", "s.json", "--no-report", "-o", "known"});
  EXPECT_THAT(explained({"known"}), HasSubstr("no change"));
  succeed({"run", "s.json", "--set", "costs.source=fit", "--no-report", "-o", "guessed"});
  EXPECT_THAT(explained({"guessed"}), AllOf(HasSubstr("Only a real run"), Not(HasSubstr("G1HeapRegionSize="))));
}

}  // namespace
}  // namespace gcsim
