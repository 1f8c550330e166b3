#include <filesystem>

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include "sim/studies/results/manifest.h"
#include "sim/system/digest.h"
#include "tests/sim/studies/study_testing.h"

namespace gcsim {
namespace {

namespace fs = std::filesystem;
using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Key;
using testing::Not;

class Study : public testing::Test {
 protected:
  Study() {
    write_burst_trace();
    write_scenario();
  }

  static std::string error_of(std::vector<std::string> arguments) {
    const CommandResult result = run_gcsim(std::move(arguments));
    EXPECT_EQ(result.status, 2) << result.err;
    return result.err;
  }

  static std::string error_with(const std::string& keys) {
    write_scenario(keys);
    return error_of({"run", "s.json"});
  }

  Workspace workspace;
};

TEST_F(Study, OfOneRunWritesEveryTableItsLogAndAManifestUnderItsNameAndHash) {
  const CommandResult result = succeed({"run", "s.json"});
  const fs::path folder = fs::directory_iterator("results")->path();
  EXPECT_THAT(folder.filename().string(), testing::MatchesRegex("s-[0-9a-f]{12}"));
  EXPECT_THAT(result.out, HasSubstr(folder.string()));
  EXPECT_THAT(tables_in(folder), ElementsAre(Key("ages.csv"), Key("collections.csv"), Key("cycles.csv"), Key("gc.log"),
                                             Key("pauses.csv"), Key("references.csv"), Key("runs.csv"),
                                             Key("summary.csv"), Key("tlabs.csv"), Key("workers.csv")));
  EXPECT_THAT(column_of(folder / "runs.csv", "allocated_objects"), ElementsAre("10270"));
  EXPECT_THAT(read_file(folder / "gc.log"), HasSubstr("[DefNew: "));
  const Manifest manifest = read_results(folder);
  EXPECT_TRUE(manifest.finished);
  EXPECT_EQ(manifest.inputs.at(0).sha256, sha256(read_file("burst.gctrace")));
  EXPECT_THAT(manifest.scenario, HasSubstr(R"("memory": "16g")"));
}

TEST(Digest, IsSha256) { EXPECT_THAT(sha256("abc"), testing::StartsWith("ba7816bf8f01cfea414140de5dae2223")); }

TEST_F(Study, GetsAnotherFolderWhenItsTraceOrItsOptionsChange) {
  succeed({"run", "s.json"});
  EXPECT_THAT(succeed({"run", "s.json", "-j", "1"}).err, HasSubstr("1 of 1 runs are done already"));
  succeed({"run", "s.json", "-XX:PromotedPadding=1"});
  write_burst_trace(100);
  succeed({"run", "s.json"});
  EXPECT_EQ(std::distance(fs::directory_iterator("results"), {}), 3);
}

TEST_F(Study, LeavesAFolderOfOtherFilesAloneUnlessToldAndEvenThenKeepsThem) {
  write_file("out/notes.txt", "mine");
  EXPECT_THAT(error_of({"run", "s.json", "-o", "out"}), HasSubstr("--overwrite"));
  EXPECT_EQ(std::distance(fs::directory_iterator("out"), {}), 1);
  succeed({"run", "s.json", "-o", "out", "--overwrite"});
  EXPECT_EQ(read_file("out/notes.txt"), "mine");

  write_file("logs/gc.log", "a real JVM's");
  EXPECT_THAT(error_of({"run", "s.json", "-o", "logs", "--overwrite"}),
              HasSubstr("logs/gc.log: gcsim did not write this"));
  EXPECT_EQ(read_file("logs/gc.log"), "a real JVM's");
}

TEST_F(Study, ReplacesAnotherOnlyWhenToldAndThenLeavesNoneOfItsFiles) {
  succeed({"run", "s.json", "-o", "out"});
  const auto before = tables_in("out");
  write_scenario(R"("sweep": {"PromotedPadding": [0, 1]})");
  EXPECT_THAT(error_of({"run", "s.json", "-o", "out"}), HasSubstr("another study"));
  EXPECT_EQ(tables_in("out"), before);
  succeed({"run", "s.json", "-o", "out", "--overwrite"});
  EXPECT_THAT(tables_in("out"), Each(Not(Key("gc.log"))));
}

TEST_F(Study, OfABadTraceNamesTheLineAndLeavesNothing) {
  write_file("burst.gctrace", read_file("burst.gctrace") + "drop 999999\n");
  for (const char* const sweep : {"", R"("sweep": {"SurvivorRatio": [4, 8]})"}) {
    write_scenario(sweep);
    EXPECT_THAT(error_of({"run", "s.json", "-o", "out", "-j", "2"}), HasSubstr("burst.gctrace:20272: "));
    EXPECT_FALSE(fs::exists("out"));
  }
}

TEST_F(Study, ThatRunsOutOfMemoryHasAResult) {
  write_burst_trace(12'000);
  EXPECT_THAT(succeed({"run", "s.json", "-o", "out"}).out, HasSubstr("out of memory"));
  EXPECT_THAT(column_of("out/runs.csv", "outcome"), ElementsAre("out_of_memory"));
}

TEST_F(Study, TakesOverridesAfterItsOwnValues) {
  write_scenario(R"("sweep": {"AdaptiveSizePolicyWeight": [10, 50], "machine.processors": [1, 2]})");
  succeed({"run", "-Xmx12m", "s.json", "--set", "seed=7", "-XX:AdaptiveSizePolicyWeight=33", "--set",
           "machine.processors=4", "-j1", "-o", "out"});
  EXPECT_THAT(column_of("out/runs.csv", "max_heap_bytes"), ElementsAre("12582912"));
  EXPECT_THAT(column_of("out/runs.csv", "seed"), ElementsAre("7"));
  EXPECT_THAT(column_of("out/runs.csv", "promotion_weight"), ElementsAre("33"));
  EXPECT_THAT(column_of("out/runs.csv", "machine.processors"), ElementsAre("4"));
}

TEST_F(Study, ReadsTypedFlagsAsItsOwnJdkDoesWhereverThatIsSet) {
  succeed({"run", "s.json", "--set", "MaxTenuringThreshold=20", "--set", "jdk=7", "-XX:MaxTenuringThreshold=31"});
  EXPECT_THAT(error_of({"run", "s.json", "-XX:MaxTenuringThreshold=31"}), HasSubstr("from 0 to 15"));
}

TEST_F(Study, OfSeveralRunsSaysSoIfOnlyTheEndOfItsTraceShowsItToBePartial) {
  write_file("burst.gctrace", read_file("burst.gctrace") + "#@ partial\n");
  write_scenario(R"("sweep": {"SurvivorRatio": [6, 8]})");
  EXPECT_THAT(succeed({"run", "s.json"}).out, HasSubstr("is partial"));
}

TEST_F(Study, RefusesASecondCollectorButLetsOneReplaceAnother) {
  EXPECT_THAT(error_of({"run", "s.json", "-XX:+UseConcMarkSweepGC"}), HasSubstr("--set collector=cms"));
  succeed({"run", "s.json", "--set", "collector=cms", "-XX:+UseConcMarkSweepGC", "-XX:-UseParNewGC", "-o", "out"});
  EXPECT_THAT(read_file("out/gc.log"), testing::AllOf(HasSubstr("[DefNew: "), HasSubstr("[CMS")));

  write_scenario(R"("sweep": {"collector": ["serial", "cms"], "heap_factor": [2, 3]})", "");
  succeed({"run", "s.json", "-XX:+UseParallelGC", "-Xmx12m", "-o", "one"});
  EXPECT_THAT(column_of("one/runs.csv", "collector"), ElementsAre("parallel"));
  EXPECT_THAT(column_of("one/runs.csv", "max_heap_bytes"), ElementsAre("12582912"));
}

TEST_F(Study, IsRepeatedByTheScenarioInItsManifest) {
  write_scenario(R"("sweep": {"PromotedPadding": [0, 3]})");
  succeed({"compare", "s.json", "-Xmn3m", "--weights", "30", "-o", "out"});
  write_file("again.json", read_results("out").scenario);
  succeed({"compare", "again.json", "-o", "again"});
  EXPECT_EQ(tables_in("again"), tables_in("out"));
  EXPECT_EQ(read_results("again").hash, read_results("out").hash);
}

TEST_F(Study, TakesItsCostsFromAFileAsIfTheyStoodInIt) {
  write_scenario(R"("costs": {"young_pause": "1s"})");
  succeed({"run", "s.json", "-o", "out"});
  EXPECT_THAT(column_of("out/runs.csv", "young_pause_p50_ns").at(0), testing::MatchesRegex("100[0-9]{7}"));
  write_file("costs.json", R"({"young_pause": "1s"})");
  write_scenario(R"("costs": "costs.json")");
  EXPECT_THAT(succeed({"run", "s.json", "-o", "out"}).err, HasSubstr("done already"));
  write_file("costs.json", R"({"yuong_pause": "1s"})");
  EXPECT_THAT(error_of({"run", "s.json"}), HasSubstr("costs.json:1: yuong_pause: unknown key"));
}

TEST_F(Study, CrossesItsAxesAndMovesPairedNamesTogether) {
  write_scenario(R"("sweep": {"Xms,Xmx": [["10m", "10m"], ["12m", "14m"]], "UseTLAB": [true, false]},
                    "baseline": {"UseTLAB": false})");
  succeed({"run", "s.json", "-o", "out"});
  EXPECT_THAT(column_of("out/runs.csv", "Xmx"), ElementsAre("10m", "10m", "14m", "14m"));
  EXPECT_THAT(column_of("out/runs.csv", "max_heap_bytes"), ElementsAre("10485760", "10485760", "14680064", "14680064"));
  EXPECT_THAT(column_of("out/runs.csv", "tlab_waste_bytes"), ElementsAre(Not("0"), "0", Not("0"), "0"));
  EXPECT_THAT(column_of("out/runs.csv", "baseline_setting"), ElementsAre("2", "2", "4", "4"));
}

TEST_F(Study, SaysWhichAxisOrFlagIsWrong) {
  EXPECT_THAT(error_with(R"("sweep": {"PromotedPading": [1]})"), HasSubstr("did you mean PromotedPadding?"));
  EXPECT_THAT(error_with(R"("sweep": {"promotedPadding": [1]})"), HasSubstr("did you mean PromotedPadding?"));
  EXPECT_THAT(error_with(R"("sweep": {"CMSExpAvgFactor": [1, 101]})"),
              HasSubstr("s.json:1: sweep.CMSExpAvgFactor.1: "));
  EXPECT_THAT(error_with(R"("sweep": {"machine.cpus": [1]})"), HasSubstr("machine.cpus: unknown key"));
  EXPECT_THAT(error_with(R"("sweep": {"Xmx": ["8m"]})"), HasSubstr("(at Xmx=8m)"));
  EXPECT_THAT(error_with(R"("sweep": {"Xmx": ["12m"], "MaxHeapSize": ["14m"]})"), HasSubstr("swept twice"));
  EXPECT_THAT(error_with(R"("sweep": {"seed": {"from": 1, "to": 1000}}, "replications": 1000)"),
              HasSubstr("1000000 runs; the limit"));
  EXPECT_THAT(error_of({"run", "s.json", "--dry-rn"}), HasSubstr("did you mean --dry-run?"));
  EXPECT_FALSE(fs::exists("results"));
}

TEST_F(Study, WarnsOfAnAxisThatTheCollectorIgnores) {
  write_scenario(R"("sweep": {"CMSExpAvgFactor": [10, 90], "AdaptiveSizePolicyWeight": [10]})");
  const CommandResult result = succeed({"run", "s.json"});
  EXPECT_THAT(result.err, HasSubstr("ignores CMSExpAvgFactor"));
  EXPECT_THAT(result.err, Not(HasSubstr("AdaptiveSizePolicyWeight")));
}

TEST_F(Study, KeepsUsersTextTextInItsTablesAndItsFoldersName) {
  write_scenario(R"x("name": "../<b>`id`", "sweep": {"options": {"=1+1,\"x\"\n": "-Xmn2m", "#{a}": ""}})x");
  succeed({"run", "s.json"});
  const fs::path folder = fs::directory_iterator("results")->path();
  EXPECT_THAT(folder.filename().string(), testing::StartsWith("b-id-"));
  EXPECT_THAT(column_of(folder / "runs.csv", "options"), ElementsAre("'=1+1;'x' ", "_(a)"));
}

TEST_F(Study, KeepsOnlyTheTablesAskedFor) {
  write_scenario(R"("sweep": {"PromotedPadding": [0, 1]}, "tables": ["ages"])");
  succeed({"run", "s.json", "-o", "out"});
  EXPECT_THAT(tables_in("out"), ElementsAre(Key("ages.csv"), Key("runs.csv"), Key("summary.csv")));
  EXPECT_THAT(error_of({"explain", "out", "--gc", "1"}), HasSubstr("did not keep collections.csv"));
}

TEST_F(Study, InADryRunIsCountedAndTimedButNotWritten) {
  write_scenario(R"("sweep": {"PromotedPadding": {"from": 0, "to": 3}}, "replications": 3)");
  const CommandResult result = succeed({"run", "s.json", "--dry-run"});
  EXPECT_THAT(result.out, HasSubstr("12 runs: 4 settings x 3 replications"));
  EXPECT_THAT(result.out, HasSubstr("Estimated time"));
  EXPECT_FALSE(fs::exists("results"));
}

}  // namespace
}  // namespace gcsim
