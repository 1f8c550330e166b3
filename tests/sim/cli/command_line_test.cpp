#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "sim/system/version.h"
#include "tests/sim/cli/run_gcsim.h"
#include "tests/support/workspace.h"

namespace gcsim {
namespace {

using testing::HasSubstr;

TEST(CommandLine, PrintsItsVersion) {
  EXPECT_EQ(run_gcsim({"--version"}).out, "gcsim " + std::string(version()) + "\n");
}

TEST(CommandLine, TakesANameInBracketsForAFile) {
  const Workspace workspace;
  const std::string log = read_file(source_path("docs/examples/archive.log"));
  write_file("[prod]", log);
  EXPECT_EQ(run_gcsim({"log", "[prod]", "--no-report"}).status, 0);
  EXPECT_THAT(run_gcsim({"log", "[prod]", "--no-report", "[a,b]"}).err, HasSubstr("[a,b]: cannot be read"));
  EXPECT_THAT(run_gcsim({"log", "[prod]", "--", "--x"}).err, HasSubstr("--x: cannot be read"));
  EXPECT_THAT(run_gcsim({"log", "[prod]", "--x"}).err, HasSubstr("unknown option --x"));
}

TEST(CommandLine, ChecksOptionsByTheScenariosJdkUnlessTheScenarioExcusesThem) {
  const Workspace workspace;
  write_file("s.json", R"({"jdk": 7, "workload": {"phases": [{"allocate": "1m"}]}})");
  EXPECT_EQ(run_gcsim({"run", "s.json", "--dry-run", "-XX:MaxTenuringThreshold=20"}).status, 0);
  EXPECT_THAT(run_gcsim({"run", "s.json", "--dry-run", "-XX:CMSTriggerInterval=5"}).err,
              HasSubstr("JDK 7 has no flag"));
  write_file(
      "s.json",
      R"({"jdk": 7, "flags": "-XX:+IgnoreUnrecognizedVMOptions", "workload": {"phases": [{"allocate": "1m"}]}})");
  EXPECT_EQ(run_gcsim({"run", "s.json", "--dry-run", "-XX:CMSTriggerInterval=5"}).status, 0);
}

TEST(CommandLine, TakesNoCommandForBadUsageButHelpForSuccess) {
  EXPECT_EQ(run_gcsim({}).status, 2);
  EXPECT_EQ(run_gcsim({"trace"}).status, 2);
  EXPECT_EQ(run_gcsim({"--help"}).status, 0);
  EXPECT_THAT(run_gcsim({"trace", "--help"}).out, HasSubstr("Usage: gcsim trace COMMAND"));
}

TEST(CommandLine, TakesHelpBeforeACommandAsAfterIt) {
  EXPECT_THAT(run_gcsim({"help", "trace", "stats"}).out, HasSubstr("Usage: gcsim trace stats"));
}

TEST(CommandLine, SuggestsTheNearestCommand) {
  const CommandResult result = run_gcsim({"trcae"});
  EXPECT_EQ(result.status, 2);
  EXPECT_THAT(result.err, HasSubstr("did you mean trace?"));
}

}  // namespace
}  // namespace gcsim
