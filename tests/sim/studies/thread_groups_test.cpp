#include <numeric>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/sim/studies/study_testing.h"

namespace gcsim {
namespace {

using testing::ElementsAre;

class ThreadGroupWaste : public testing::Test {
 protected:
  static void run_workload(const std::string& workload) {
    write_file("s.json", R"({"flags": "-XX:+UseSerialGC -Xms8m -Xmx8m", "workload": )" + workload + "}");
    succeed({"run", "s.json", "-o", "out"});
  }

  Workspace workspace_;
};

TEST_F(ThreadGroupWaste, TheGroupsAddUpToTheRunAndATraceKeepsTheirNames) {
  run_workload(R"({"allocate": "20m", "size": "1k", "threads": [
    {"name": "busy, \"fast\""}, {"count": 2, "rate": "1m/s"}, {"name": "idle", "count": 20, "rate": "1m/s"}]})");
  EXPECT_THAT(column_of("out/thread_groups.csv", "group"), ElementsAre("busy; 'fast'", "idle", "other"));
  std::vector<std::uint64_t> waste;
  for (const std::string& cell : column_of("out/thread_groups.csv", "waste_bytes")) waste.push_back(std::stoull(cell));
  EXPECT_GT(waste.at(1), waste.at(0));
  EXPECT_THAT(column_of("out/runs.csv", "tlab_waste_bytes"),
              ElementsAre(std::to_string(std::reduce(waste.begin(), waste.end()))));

  for (const std::string trace : {"t.gctb", "t.gctrace"}) {
    ASSERT_EQ(run_gcsim({"trace", "generate", "s.json", trace}).status, 0);
    succeed({"run", "s.json", "--set", "workload.trace=" + trace, "-o", "again", "--overwrite"});
    EXPECT_EQ(read_file("again/thread_groups.csv"), read_file("out/thread_groups.csv"));
  }
}

TEST_F(ThreadGroupWaste, AThreadThatChangesItsGroupHasBothNamesAndANewOneItsOwn) {
  run_workload(R"({"repeat": 3, "size": "1k", "phases": [
    {"allocate": "4m", "threads": [{"name": "load"}]},
    {"allocate": "8m", "threads": [{"name": "serve", "count": 3}]}]})");
  EXPECT_THAT(column_of("out/thread_groups.csv", "group"), ElementsAre("load+serve", "serve"));
}

TEST_F(ThreadGroupWaste, AWorkloadWithoutNamesHasNoSuchTable) {
  run_workload(R"({"allocate": "8m", "threads": 4})");
  EXPECT_FALSE(std::filesystem::exists("out/thread_groups.csv"));
}

}  // namespace
}  // namespace gcsim
