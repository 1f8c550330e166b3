// Studies of a collector of regions.

#include <map>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/sim/studies/study_testing.h"
#include "tests/support/csv_table.h"

namespace gcsim {
namespace {

using testing::AllOf;
using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;

class StudyOfG1 : public testing::Test {
 protected:
  StudyOfG1() {
    write_file("s.json", R"({"jdk": 21, "flags": "-Xms48m -Xmx48m", "workload": {"allocate": "400m", "size": "2k",
        "objects": [{"share": "15%", "lifetime": {"mean": "60m"}}, {"share": "3%", "size": "700k"}]}})");
  }

 private:
  Workspace workspace_;
};

TEST_F(StudyOfG1, ItsMeasuresAddUpItsCollectionsAndCycles) {
  succeed({"run", "s.json", "-o", "out"});
  const CsvTable runs("out/runs.csv");
  const CsvRow& run = runs.rows().front();
  const std::vector<std::string> kinds = column_of("out/collections.csv", "kind");
  for (const std::string kind : {"young", "mixed", "full"})
    EXPECT_EQ(run.whole(kind + "_collections"), std::ranges::count(kinds, kind));
  EXPECT_EQ(run.whole("evacuation_failures"),
            std::ranges::count(column_of("out/collections.csv", "promotion_failed"), "1"));
  EXPECT_EQ(run.whole("concurrent_cycles"), column_of("out/cycles.csv", "cycle").size());
  EXPECT_EQ(run.whole("cms_cycles"), 0);
  EXPECT_EQ(run.whole("max_heap_bytes"), 48 << 20);
  for (const char* const count : {"mixed_collections", "concurrent_cycles", "humongous_allocations"})
    EXPECT_GT(run.whole(count), 0) << count;
  EXPECT_THAT(column_of("out/collections.csv", "padded_avg_promoted_bytes"), Each(""));
}

TEST_F(StudyOfG1, TheTableOfRegionsIsWrittenOnRequestAndAgreesWithTheCounts) {
  succeed({"run", "s.json", "-o", "usual"});
  EXPECT_FALSE(std::filesystem::exists("usual/regions.csv"));
  succeed({"run", "s.json", "-o", "out", "--set", R"(tables=["regions", "collections"])"});
  std::map<std::pair<std::uint64_t, std::string>, std::uint64_t> counts;
  const CsvTable regions("out/regions.csv");
  for (const CsvRow& row : regions.rows()) ++counts[{row.whole("gc"), std::string(row.text("kind").substr(0, 9))}];
  const CsvTable collections("out/collections.csv");
  ASSERT_FALSE(collections.rows().empty());
  for (const CsvRow& row : collections.rows()) {
    for (const std::string kind : {"survivor", "old", "humongous"})
      EXPECT_EQ((counts[{row.whole("gc"), kind}]), row.whole(kind + "_regions_after")) << kind;
  }
}

TEST_F(StudyOfG1, AComparisonLeavesItOutUnlessAskedAndThenSweepsItsConfidence) {
  succeed({"compare", "s.json", "-o", "usual", "--weights", "50"});
  EXPECT_THAT(column_of("usual/runs.csv", "collector"), ElementsAre("serial", "parallel"));
  const std::string said =
      succeed({"compare", "s.json", "-o", "both", "--collectors", "g1,serial", "--weights", "10,default"}).out;
  EXPECT_THAT(said, AllOf(HasSubstr("G1, under -XX:G1ConfidencePercent"), HasSubstr("Serial, under"),
                          HasSubstr("collector=serial")));
  succeed({"run", "s.json", "-o", "swept", "--set", R"(sweep={"G1ConfidencePercent": [10, 50]})"});
  const std::vector<std::string> swept = column_of("swept/runs.csv", "pause_total_ns");
  EXPECT_NE(swept.at(0), swept.at(1));
  EXPECT_THAT(column_of("both/runs.csv", "pause_total_ns"), ElementsAre(swept[0], swept[1], testing::_, testing::_));
}

TEST_F(StudyOfG1, AComparisonOnJdk8SaysHowToGetIt) {
  const CommandResult refused = run_gcsim({"compare", "s.json", "--collectors", "g1", "--set", "jdk=8"});
  EXPECT_EQ(refused.status, 2);
  EXPECT_THAT(refused.err, HasSubstr("--jdks 17"));
  succeed({"compare", "s.json", "-o", "out", "--collectors", "g1", "--jdks", "8,17", "--weights", "50"});
  EXPECT_THAT(column_of("out/runs.csv", "jdk"), ElementsAre("17"));
}

TEST_F(StudyOfG1, TheSmallestHeapIsAWholeNumberOfRegions) {
  const std::string said = run_gcsim({"minheap", "s.json", "-XX:G1HeapRegionSize=8m"}).out;
  const int megabytes = std::stoi(said.substr(said.find("-Xmx") + 4));
  EXPECT_EQ(megabytes % 8, 0);
  for (const auto& [size, outcome] : {std::pair{megabytes, "completed"}, {megabytes - 8, "out_of_memory"}}) {
    const std::string heap = std::to_string(size) + 'm';
    succeed({"run", "s.json", "-o", heap, "-XX:G1HeapRegionSize=8m", "-Xms" + heap, "-Xmx" + heap});
    EXPECT_THAT(column_of(heap + "/runs.csv", "outcome"), ElementsAre(outcome));
  }
}

}  // namespace
}  // namespace gcsim
