#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/sim/studies/study_testing.h"

namespace gcsim {
namespace {

using testing::HasSubstr;

TEST(TraceGenerate, WritesATraceThatRunsAsItsScenarioDoes) {
  const Workspace workspace;
  write_file("s.json", R"({"flags": "-XX:+UseSerialGC -Xms8m -Xmx8m", "seed": 7, "workload": {
      "allocate": "20m", "size": {"mean": "1k"}, "threads": 3, "objects": [
          {"share": 0.1, "structure": "tree", "count": 20, "lifetime": "20ms"},
          {"share": 0.1, "structure": "cache", "count": 500, "reference": "soft", "reads": 1}]}})");
  succeed({"run", "s.json", "-o", "generated"});
  ASSERT_THAT(column_of("generated/collections.csv", "gc"), testing::SizeIs(testing::Gt(5)));
  for (const std::string trace : {"t.gctrace", "t.gctb"}) {
    EXPECT_EQ(run_gcsim({"trace", "generate", "s.json", trace}).status, 0);
    succeed({"run", "s.json", "--set", "workload.trace=" + trace, "-o", trace + "-results"});
    EXPECT_EQ(read_file(trace + "-results/collections.csv"), read_file("generated/collections.csv"));
  }
}

TEST(TraceGenerate, SaysThatItLeavesOutASweepOverTheWorkload) {
  const Workspace workspace;
  write_file("s.json", R"({"workload": {"allocate": "1k"}, "sweep": {"workload.size": [16, 32]}})");
  EXPECT_THAT(run_gcsim({"trace", "generate", "s.json", "t.gctb"}).err, HasSubstr("--set workload.size=VALUE"));
  EXPECT_EQ(run_gcsim({"trace", "generate", "s.json", "t.gctb", "--set", "workload.size=32"}).err, "");
}

}  // namespace
}  // namespace gcsim
