#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/sim/studies/study_testing.h"

namespace gcsim {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class NamedWorkloads : public testing::Test {
 protected:
  NamedWorkloads() {
    std::filesystem::create_directories("study/programs");
    write_file("study/programs/one.dat", "gctrace 1\nalloc 1 1024 0\n");
    write_file("study/programs/two.gctrace", "gctrace 1\nalloc 1 1024 0\nalloc 2 1024 0\n");
    write_file("study/programs/two.json", R"(// Recorded.
      {"workload": {"trace": "two.gctrace"}, "flags": "-XX:+UseSerialGC", "min_heap": "6m", "caveats": ["It is short."]})");
  }

  static std::string refusal_of(const std::string& scenario) {
    write_file("s.json", scenario);
    const CommandResult result = run_gcsim({"run", "s.json"});
    EXPECT_EQ(result.status, 2);
    return result.err;
  }

  Workspace workspace_;
};

TEST_F(NamedWorkloads, AnAxisTakesTracesScenariosAndBundledOnesAndKeepsTheirNames) {
  write_file("study/s.json", R"({"sweep": {"workload": ["programs/one.dat", "programs/two.json", "recorded-carts"]}})");
  succeed({"run", "study/s.json", "-o", "out"});
  EXPECT_THAT(column_of("out/runs.csv", "workload"),
              ElementsAre("programs/one.dat", "programs/two.json", "recorded-carts"));
  EXPECT_THAT(column_of("out/runs.csv", "allocated_objects"), ElementsAre("1", "2", "75283"));
}

TEST_F(NamedWorkloads, AScenarioBringsItsCaveatsAndMinimumHeapButNotItsFlags) {
  write_file("study/s.json", R"({"heap_factor": 2, "sweep": {"workload": {"two": "programs/two.json"}}})");
  EXPECT_THAT(succeed({"run", "study/s.json", "-o", "out"}).out, HasSubstr("It is short."));
  EXPECT_THAT(column_of("out/runs.csv", "max_heap_bytes"), ElementsAre("12582912"));
  EXPECT_THAT(column_of("out/runs.csv", "collector"), ElementsAre("parallel"));
}

TEST_F(NamedWorkloads, ANameOnTheCommandLineIsRelativeToTheCurrentFolder) {
  write_file("study/s.json", R"({"sweep": {"workload": ["programs/one.dat", "recorded-carts"]}})");
  succeed({"run", "study/s.json", "--set", "workload=study/programs/two.json", "-o", "out"});
  EXPECT_THAT(column_of("out/runs.csv", "allocated_objects"), ElementsAre("2"));
}

TEST_F(NamedWorkloads, AStudyIsAnotherOnceAScenarioThatItNamesHasChanged) {
  write_file("s.json", R"({"sweep": {"workload,Xmx": [["made.json", "20m"]]}})");
  write_file("made.json", R"({"workload": {"allocate": "1m"}})");
  succeed({"run", "s.json", "-o", "out"});
  write_file("made.json", R"({"workload": {"allocate": "2m"}})");
  EXPECT_EQ(run_gcsim({"run", "s.json", "-o", "out"}).status, 2);
}

TEST_F(NamedWorkloads, ANameThatLeadsNowhereOrInACircleIsRefusedWithItsPlace) {
  EXPECT_THAT(refusal_of("{\"sweep\":\n{\"workload\": [\"nepotizm\"]}}"),
              testing::AllOf(HasSubstr("s.json:2"), HasSubstr("nepotism")));
  EXPECT_THAT(refusal_of(R"({"sweep": {"workload": ["s.json"]}})"), HasSubstr("several workloads"));
  EXPECT_THAT(refusal_of(R"({"workload": "s.json"})"), HasSubstr("must describe its workload"));
  EXPECT_THAT(refusal_of(R"({"workload": "bundled:cart"})"), HasSubstr("bundled:carts"));
}

TEST_F(NamedWorkloads, AScenarioThatPairsItsWorkloadsWithAnotherAxisCannotBeNamed) {
  write_file("paired.json", R"({"sweep": {"workload,Xmx": [["recorded-carts", "20m"]]}})");
  EXPECT_THAT(refusal_of(R"({"workload": "paired.json"})"), HasSubstr("several workloads"));
}

TEST_F(NamedWorkloads, CaveatsThatAreNoListAreRefusedThoughAWorkloadBringsMore) {
  EXPECT_THAT(refusal_of(R"({"workload": "study/programs/two.json", "caveats": "One."})"),
              HasSubstr("caveats: expected a list"));
}

}  // namespace
}  // namespace gcsim
