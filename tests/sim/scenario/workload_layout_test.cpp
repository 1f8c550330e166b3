#include "sim/scenario/workload_layout.h"

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include "tests/sim/studies/study_testing.h"

namespace gcsim {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

class ShapedTrace : public testing::Test {
 protected:
  // Its objects take 24 + 32 + 40 bytes under the default layout.
  static void write_recording(const std::string& name, unsigned jdk) {
    write_file(name, fmt::format("gctrace 2\n#@ jdk {}\ninstance 1 2 0\narray 2 3 0\nref 3 weak 1 2 0\n", jdk));
  }
  static nlohmann::json manifest() { return nlohmann::json::parse(read_file("r/manifest.json")); }

  Workspace workspace_;
};

TEST_F(ShapedTrace, GetsItsSizesFromEachSettingsLayout) {
  write_recording("t.gctrace", 25);
  succeed({"run", "t.gctrace", "-XX:+UseSerialGC", "-Xmx16m", "-o", "r", "--set",
           R"(sweep.options=["-XX:+UseCompressedOops", "-XX:-UseCompressedOops", "-XX:+UseCompactObjectHeaders"])"});
  EXPECT_THAT(column_of("r/runs.csv", "allocated_bytes"), ElementsAre("96", "136", "72"));
  EXPECT_TRUE(manifest()["caveats"].empty());
}

TEST_F(ShapedTrace, IsMeasuredAndDrawnInTheLayoutThatTheOptionsChoose) {
  write_recording("t.gctrace", 25);
  EXPECT_THAT(run_gcsim({"trace", "stats", "t.gctrace"}).out, HasSubstr("3 objects, 96 bytes"));
  EXPECT_THAT(run_gcsim({"trace", "stats", "t.gctrace", "-XX:+UseCompactObjectHeaders"}).out,
              HasSubstr("3 objects, 72 bytes"));
  EXPECT_THAT(run_gcsim({"trace", "graph", "t.gctrace", "--jdk", "8", "-Xmx32g"}).out, HasSubstr("144 bytes"));
  const CommandResult later = run_gcsim({"trace", "stats", "t.gctrace", "--jdk", "27", "-XX:+UseCompactObjectHeaders"});
  EXPECT_THAT(later.out, HasSubstr("72 bytes"));
  EXPECT_THAT(later.err, HasSubstr("JDK 27 is not modelled"));
}

TEST_F(ShapedTrace, MayNotHoldAnObjectWhoseSizeOverflows) {
  write_file("t.gctrace", "gctrace 2\narray 1 0 18446744073709551615\n");
  EXPECT_THAT(run_gcsim({"run", "t.gctrace"}).err, HasSubstr("t.gctrace:2: object 1 is larger than any"));
  EXPECT_THAT(run_gcsim({"trace", "stats", "t.gctrace"}).err, HasSubstr("t.gctrace:2: object 1 is larger than any"));
}

TEST_F(ShapedTrace, RunsOnTheNearestJdkToItsOwnAndSaysSo) {
  write_recording("t.gctrace", 22);
  succeed({"run", "t.gctrace", "-Xmx16m", "-o", "r"});
  EXPECT_THAT(column_of("r/runs.csv", "collector"), testing::ElementsAre("g1"));
  EXPECT_EQ(manifest()["scenario"]["jdk"], 21);
  EXPECT_THAT(manifest()["caveats"].dump(), HasSubstr("recorded on JDK 22, so only the collectors are JDK 21's"));
}

TEST_F(ShapedTrace, KeepsItsJdkInASweepOfRecordings) {
  write_recording("a.gctrace", 11);
  write_recording("b.gctrace", 25);
  succeed({"run", "a.gctrace", "-XX:+UseSerialGC", "-Xmx16m", "-o", "r", "--set",
           R"(sweep.workload.trace=["a.gctrace", "b.gctrace"])"});
  EXPECT_EQ(manifest()["jdks"].dump(), "[11,25]");
  EXPECT_FALSE(manifest()["scenario"].contains("jdk"));
}

TEST_F(ShapedTrace, KeepsItsJdkUnlessAFileOfOptionsNamesAnother) {
  write_recording("t.gctrace", 25);
  write_file("plain.options", "-XX:+UseSerialGC\n-Xmx16m\n");
  write_file("Dockerfile", "FROM eclipse-temurin:8\nCMD java -XX:+UseSerialGC -Xmx16m -jar app.jar\n");
  for (const auto& [file, jdk] : {std::pair{"plain.options", 25}, {"Dockerfile", 8}}) {
    succeed({"run", "t.gctrace", "--options-file", file, "--overwrite", "-o", "r"});
    EXPECT_EQ(manifest()["scenario"]["jdk"], jdk);
  }
}

TEST_F(ShapedTrace, IsNeededForAnotherLayoutUnlessTheUserAllowsSizesThatDoNotHold) {
  write_file("t.gctrace", "gctrace 1\n#@ jvm OpenJDK 64-Bit Server VM 25\nalloc 1 32 4\nref 2 weak 1\n");
  const auto gives_the_next_step =
      AllOf(HasSubstr("sizes and not their fields"), HasSubstr("Record the program again"));
  EXPECT_THAT(run_gcsim({"run", "t.gctrace", "-XX:-UseCompressedOops"}).err, gives_the_next_step);
  EXPECT_THAT(run_gcsim({"trace", "stats", "t.gctrace", "-Xmx32g"}).err, gives_the_next_step);
  succeed({"run", "t.gctrace", "-XX:-UseCompressedOops", "--allow-unmodelled", "-o", "r"});
  EXPECT_THAT(column_of("r/runs.csv", "allocated_bytes"), ElementsAre("64"));
  EXPECT_THAT(manifest()["caveats"].dump(), HasSubstr("other counts and sizes"));
  EXPECT_EQ(manifest()["scenario"]["jdk"], 8);
}

TEST_F(ShapedTrace, FromAWorkloadOfSizesHasACaveatInAnotherLayout) {
  write_file("s.json", R"({"workload": {"allocate": "1m"}})");
  run_gcsim({"trace", "generate", "s.json", "t.gctb"});
  for (const char* const input : {"s.json", "t.gctb"}) {
    succeed({"run", input, "--overwrite", "-o", "r"});
    EXPECT_THAT(manifest()["caveats"].dump(), Not(HasSubstr("shape")));
    succeed({"run", input, "-XX:-UseCompressedOops", "--overwrite", "-o", "r"});
    EXPECT_THAT(manifest()["caveats"].dump(), HasSubstr("give each entry a `shape`"));
  }
}

}  // namespace
}  // namespace gcsim
