#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "reports/findings/summaries.h"
#include "sim/studies/results/contents.h"
#include "sim/studies/results/manifest.h"
#include "tests/sim/studies/study_testing.h"

namespace gcsim {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsSupersetOf;
using testing::Not;
using testing::StartsWith;

class Findings : public testing::Test {
 protected:
  // The first keeps so much that some weights lock in, and the second next to nothing.
  static void write_two_workloads(const std::string& other_axes = "") {
    write_burst_trace(100);
    std::filesystem::rename("burst.gctrace", "calm.gctrace");
    write_burst_trace();
    write_scenario(fmt::format(
        R"("sweep": {{"workload": {{"store": {{"trace": "burst.gctrace"}}, "web": {{"trace": "calm.gctrace"}}}}{}}})",
        other_axes));
  }

  static std::vector<std::string> found_by(std::vector<std::string> command) {
    command.insert(command.end(), {"-o", "out", "--overwrite"});
    succeed(command);
    return StudyContents(read_results("out").study, StoredRuns("out").rows(), "out").findings();
  }

  Workspace workspace_;
};

TEST_F(Findings, AComparisonOfSeveralWorkloadsBeginsWithAllOfThemAndCallsItsExampleOne) {
  write_two_workloads();
  const std::vector<std::string> found =
      found_by({"compare", "s.json", "--collectors", "serial", "--weights", "50,100"});
  ASSERT_THAT(column_of("out/runs.csv", "locked_in"), ElementsAre("1", "0", "0", "0"));
  EXPECT_THAT(found.at(0), StartsWith("Serial: use -XX:AdaptiveSizePolicyWeight=100."));
  EXPECT_THAT(found.at(1), StartsWith("In the whole study, 1 of 4 runs locks into full collections: 1 at weight 50 and "
                                      "0 at 100. The weight changes the number of full collections"));
  EXPECT_THAT(found.at(1), HasSubstr("no weight has clearly fewer than weight 100. A run locks in when"));
  EXPECT_EQ(found.at(2), "Runs that lock in, by workload: 1 of 2 at store; 0 of 2 at web.");
  EXPECT_THAT(found.at(3), HasSubstr("one example"));
  EXPECT_THAT(found.at(4), StartsWith("Serial at workload=store, under"));
}

TEST_F(Findings, AComparisonOfSeveralCollectorsBeginsWithAllOfThem) {
  write_burst_trace(100);
  write_scenario();
  EXPECT_THAT(found_by({"compare", "s.json"}).at(0), StartsWith("In the whole study, the weight "));
}

// Made-up runs of a comparison under CMS, with three seeds for each weight.
class SeededFindings : public testing::Test {
 protected:
  void add(unsigned weight, const std::vector<unsigned>& full, unsigned young = 50, unsigned paused = 50'400'000) {
    ++setting_;
    for (std::size_t seed = 0; seed < full.size(); ++seed)
      table_ += fmt::format("{},{},{},cms,{},{},completed,0,{},{},{},hotspot,0,0,0,0\n", ++run_, setting_, seed, weight,
                            weight, full[seed], young + seed, paused);
  }

  std::string found_as(StudyKind kind) {
    write_file("runs.csv", table_);
    const StudyInfo study{.kind = kind, .axes = {"collector", "weight"}};
    return StudyContents(study, StoredRuns(".").rows(), ".").findings().at(0);
  }

 private:
  Workspace workspace_;
  unsigned run_ = 0;
  unsigned setting_ = 0;
  std::string table_ =
      "run,setting,seed,collector,weight,promotion_weight,outcome,locked_in,full_collections,young_collections,pause_"
      "total_ns,estimator,allocated_bytes,promoted_bytes,promotion_failures,elapsed_ns\n";
};

TEST_F(SeededFindings, MeansThatDifferByChanceAreNoEffect) {
  add(10, {1, 2, 3});
  add(50, {3, 2, 2});
  EXPECT_THAT(found_as(StudyKind::compare), HasSubstr("no weight differs clearly from the default weight 50."));
}

TEST_F(SeededFindings, AClearEffectIsToldWithItsIntervalAgainstTheCollectorsDefault) {
  add(10, {11, 13, 15}, 25);
  add(50, {1, 2, 3});
  EXPECT_THAT(
      found_as(StudyKind::compare),
      HasSubstr("against the default weight 50, the number of full collections rises from 2 to 13 at weight 10 "
                "(95% interval of the change: 8.52 to 13.5); the number of young collections falls from 51 to 26"));
}

TEST_F(SeededFindings, PausesFarInsideTheErrorOfTheCostsHaveNoWinner) {
  add(10, {1});
  add(50, {1}, 50, 51'100'000);
  EXPECT_THAT(found_as(StudyKind::run), StartsWith("The pauses add up to about the same"));
}

TEST_F(Findings, ASweepWithoutFullCollectionsSaysWhatChangedAndSpellsOptionsAsJavaDoes) {
  write_file("s.json", R"({"workload": {"size": 24, "allocate": "1m"}, "sweep": {"jdk,flags": [
      [21, ["-Xmx16m", "-XX:+UseSerialGC"]], [25, ["-Xmx16m", "-XX:+UseSerialGC"]], [25, "-XX:+UseSerialGC -XX:+UseCompactObjectHeaders"]]}})");
  const std::string said = succeed({"run", "s.json"}).out;
  EXPECT_THAT(said, testing::AllOf(HasSubstr("-Xmx16m -XX:+UseSerialGC"), HasSubstr("Against the first row"),
                                   Not(HasSubstr("'-X")), Not(HasSubstr("by JDK"))));
}

TEST_F(Findings, JdksWhoseMeansDifferByChanceAreNotRanked) {
  write_file("runs.csv",
             "run,setting,seed,collector,jdk,outcome,locked_in,full_collections\n"
             "1,1,1,serial,8,completed,0,1\n2,1,2,serial,8,completed,0,3\n"
             "3,2,1,serial,21,completed,0,3\n4,2,2,serial,21,completed,0,2\n");
  EXPECT_THAT(summary_of_jdks({.axes = {"jdk"}}, StoredRuns(".").rows()),
              ElementsAre("Serial has about the same number of full collections on JDK 8 and 21."));
}

TEST_F(Findings, ASuitesAdviceComesBeforeItsNotes) {
  write_two_workloads();
  const std::vector<std::string> found =
      found_by({"compare", "s.json", "--collectors", "serial,cms", "--jdks", "8,21", "--weights", "10-16"});
  EXPECT_THAT(found.front(), StartsWith("Serial on JDK"));
  EXPECT_THAT(found.back(), StartsWith("CMS is left out"));
}

TEST_F(Findings, ThePageDescribesTheExperimentAndATableSaysWhatItsNumbersAre) {
  write_file(
      "s.json",
      R"({"flags": "-Xmx16m", "replications": 2, "workload": {"size": "4k", "allocate": {"from": "9m", "to": "30m"}}})");
  ASSERT_EQ(run_gcsim({"compare", "s.json", "--collectors", "cms", "-o", "out"}).status, 0);
  EXPECT_THAT(read_file("out/report.html"),
              testing::AllOf(
                  HasSubstr("6 runs, with 2 seeds for each setting, in a heap limited to 16 MB, on 8 processors"),
                  HasSubstr("-XX:CMSExpAvgFactor (default 50) under CMS"), HasSubstr("minus the baseline, weight 10"),
                  HasSubstr("Mark/cons: bytes"), HasSubstr("Each panel shows one seed")));
  EXPECT_THAT(read_file("out/latex/settings.tex"), HasSubstr("footnotesize Means of 2 seeds; $\\pm$ is half"));
  EXPECT_THAT(read_file("out/figures/sweep.gp"), HasSubstr(R"("90" 90)"));
}

TEST_F(Findings, DifferentProgramsAreNotRankedByTheirPauses) {
  write_two_workloads();
  const std::string found = found_by({"run", "s.json"}).at(0);
  EXPECT_THAT(found, StartsWith("Each of the 2 settings is a different workload"));
  EXPECT_THAT(found, Not(HasSubstr("least")));
}

TEST_F(Findings, SettingsAreRankedWithinEachProgram) {
  write_two_workloads(R"(, "Xmn": ["1m", "2m"])");
  EXPECT_THAT(found_by({"run", "s.json"}).at(1),
              StartsWith("For each of the 2 workloads, no setting pauses clearly less than Xmn=2m."));
  write_two_workloads(R"(, "Xmn": ["2m", "4m"])");
  const std::string found = found_by({"run", "s.json", "-XX:AdaptiveSizePolicyWeight=50"}).at(1);
  EXPECT_THAT(found, StartsWith("No one setting has the least time in pauses for all 2 workloads."));
  EXPECT_THAT(found, HasSubstr("for workload=store, at Xmn=2m ("));
  EXPECT_THAT(found, HasSubstr("for workload=web, at Xmn=4m ("));
}

TEST_F(Findings, ASettingThatRanOutOfMemoryIsNotTheBestAndTiesAreCounted) {
  write_burst_trace();
  write_scenario(
      R"("sweep": {"options": {"tiny": "-Xms4m -Xmx4m -Xmn3m", "a": "-Xmn2m", "b": "-Xmn2m", "c": "-Xmn1m"}})");
  const std::vector<std::string> found = found_by({"run", "s.json"});
  EXPECT_THAT(found.at(0), StartsWith("The pauses add up to least at options=a ("));
  EXPECT_THAT(found.at(0), HasSubstr("about the same at options=b)"));
  EXPECT_THAT(found, Contains("1 of 4 runs ran out of memory. Their settings are left out of that."));
}

TEST_F(Findings, LogsOfSeveralJvmsBeginWithAllOfThemAndTheirRowsAreToldApart) {
  write_burst_trace(100);
  write_scenario();
  succeed({"run", "s.json", "-o", "calm"});
  EXPECT_EQ(found_by({"log", "calm/gc.log", source_path("docs/examples/archive.log")}).at(0),
            "The logs show 2 runs of a JVM, with 73 full collections in 1 of them. 1 run locked in.");
  EXPECT_EQ(StudyContents(read_results("out").study, StoredRuns("out").rows(), "out").tables().at(0).headings.at(0),
            "Run");
}

TEST_F(Findings, AFullOldGenerationIsNotPutDownToThePromotionAverage) {
  write_file("s.json", R"({"flags": "-XX:+UseSerialGC -Xms30m -Xmx30m -Xmn10m", "workload": {"size": "16k", "phases": [
                           {"allocate": "22m", "objects": {"lifetime": "forever"}}, {"allocate": "200m"}]}})");
  const auto blames_the_heap = testing::AllOf(HasSubstr("the old generation was still full, with "),
                                              Not(HasSubstr("the promotion average was")));
  EXPECT_THAT(found_by({"run", "s.json"}).at(0), blames_the_heap);
  std::filesystem::copy("out/gc.log", "full.log");
  EXPECT_THAT(found_by({"log", "full.log"}).at(0), blames_the_heap);
  EXPECT_THAT(found_by({"compare", "s.json", "--collectors", "serial,parallel"}).at(0),
              HasSubstr("In 6 of those, full collections leave the old generation full."));

  succeed({"run", "s.json", "--set", "workload.phases.1.allocate=30m", "-o", "short"});
  EXPECT_THAT(found_by({"log", "short/gc.log"}).at(0), HasSubstr("At its end the old generation is full"));
}

TEST_F(Findings, ALogOfTotalsGetsNoVerdictOnTheAverageOrTheWeights) {
  const std::vector<std::string> found =
      found_by({"log", source_path("tests/sim/logs/recorded/parallel17-totals.log.zst")});
  ASSERT_EQ(found.size(), 1);
  EXPECT_THAT(found.front(), HasSubstr("cannot tell from this log whether the promotion average"));
  EXPECT_THAT(found.front(), HasSubstr("No weight can be judged"));
}

using AxisCells = Findings;

TEST_F(AxisCells, PercentagesAreSharesAndAxesThatEndAlikeHaveHeadingsThatDiffer) {
  write_file("s.json", R"({"workload": {"size": "8k", "phases": [
      {"name": "day", "allocate": "1m", "objects": {"share": "1%", "lifetime": "1m"}},
      {"name": "night", "allocate": "1m", "objects": {"share": "1%", "lifetime": "1m"}}]},
    "sweep": {"workload.phases.day.objects.share": ["0.7%", "35%", 0.5], "workload.phases.night.objects.share": ["100%"]}})");
  found_by({"run", "s.json"});
  EXPECT_THAT(column_of("out/runs.csv", "workload.phases.day.objects.share"), ElementsAre("0.007", "0.35", "0.5"));
  EXPECT_THAT(column_of("out/summary.csv", "workload.phases.night.objects.share"), testing::Each("1"));
  EXPECT_THAT(StudyContents(read_results("out").study, StoredRuns("out").rows(), "out").tables().at(0).headings,
              IsSupersetOf({"day.objects.share", "night.objects.share"}));
  EXPECT_EQ(as_cell_text("old 70% full"), "old 70pct full");
}

}  // namespace
}  // namespace gcsim
