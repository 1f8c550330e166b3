// `explain` must name each kind of trouble, and the change that it advises must cure it.

#include <regex>

#include <absl/strings/str_replace.h>
#include <absl/strings/str_split.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/sim/studies/study_testing.h"

namespace gcsim {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::HasSubstr;
using testing::Not;

class Advice : public testing::Test {
 protected:
  // Under Serial, with an old generation of 16 MB.
  static void describe(const std::string& phases) {
    write_file("s.json",
               R"({"flags": "-XX:+UseSerialGC -Xms24m -Xmx24m -Xmn8m", "workload": {"size": "2k", "phases": [)" +
                   phases + "]}}");
  }

  static void describe(const std::string& flags, const std::string& workload, const std::string& costs = "") {
    write_file("s.json",
               R"({"flags": ")" + flags + R"(", "costs": {)" + costs + R"(}, "workload": {)" + workload + "}}");
  }

  static std::string on(const std::string& folder, std::vector<std::string> arguments = {}) {
    arguments.insert(arguments.begin(), {"explain", folder});
    const CommandResult result = run_gcsim(arguments);
    EXPECT_EQ(result.status, 0) << result.err;
    return absl::StrReplaceAll(result.out, {{"\n    ", " "}, {"\n", " "}});
  }

  // Of the run's own GC log.
  static std::string on_its_log(std::vector<std::string> options = {}) {
    options.insert(options.begin(), {"log", "out/gc.log", "--overwrite", "-o", "log"});
    succeed(options);
    return on("log");
  }

  // The options that the pattern's first group finds.
  static std::vector<std::string> options_in(const std::string& advice, const std::string& pattern) {
    std::smatch found;
    EXPECT_TRUE(std::regex_search(advice, found, std::regex(pattern))) << advice;
    return absl::StrSplit(found.str(1), ' ', absl::SkipEmpty());
  }

  static double measure(const std::string& column, const std::vector<std::string>& options = {}) {
    under(options);
    return std::stod(column_of("out/runs.csv", column).at(0));
  }
  static double full_collections(const std::vector<std::string>& options = {}) {
    return measure("full_collections", options);
  }

  static std::string under(std::vector<std::string> options) {
    options.insert(options.begin(), {"run", "s.json", "--overwrite", "-o", "out"});
    succeed(options);
    return on("out");
  }

  static constexpr const char* kCured = "no collection was full";

 private:
  Workspace workspace_;
};

class AdviceUnderG1 : public Advice {
 protected:
  static void describe(const std::string& flags, const std::string& workload, unsigned jdk = 21) {
    write_file("s.json", R"({"jdk": )" + std::to_string(jdk) + R"(, "flags": ")" + flags + R"(", "workload": {)" +
                             workload + "}}");
  }

  // The number of the first collection that has this cell.
  static std::string first_with(std::string_view column, std::string_view cell) {
    const std::vector<std::string> cells = column_of("out/collections.csv", column);
    EXPECT_THAT(cells, Contains(cell));
    return std::to_string(std::ranges::find(cells, cell) - cells.begin() + 1);
  }
};

TEST_F(AdviceUnderG1, LargerRegionsSaveArraysOfAPowerOfTwo) {
  describe("-Xms64m -Xmx64m", R"("allocate": "40m", "size": 524304, "objects": {"lifetime": "forever"})");
  const std::string advice = under({});
  EXPECT_THAT(advice, AllOf(HasSubstr("OutOfMemoryError"), HasSubstr("each humongous object takes whole regions")));
  EXPECT_THAT(under(options_in(advice, "With (-XX:G1HeapRegionSize=\\d+m)")), Not(HasSubstr("OutOfMemoryError")));
}

TEST_F(AdviceUnderG1, LargerRegionsEndThePausesForHumongousObjects) {
  describe("-Xms64m -Xmx64m", R"("allocate": "600m", "size": "1100k")");
  const std::string advice = under({});
  EXPECT_THAT(advice, HasSubstr("were for humongous objects"));
  EXPECT_EQ(measure("humongous_allocations", options_in(advice, "With (-XX:G1HeapRegionSize=\\d+m)")), 0);
}

TEST_F(AdviceUnderG1, EarlierCyclesFreeTheGarbageInTime) {
  describe("-Xms64m -Xmx64m -XX:-G1UseAdaptiveIHOP -XX:InitiatingHeapOccupancyPercent=100",
           R"("allocate": "1g", "size": "1k", "objects": {"share": "20%", "lifetime": "80m"})");
  const std::string advice = under({});
  EXPECT_THAT(advice, HasSubstr("The heap filled before cycles and mixed pauses had freed its garbage"));
  EXPECT_THAT(under(options_in(advice, "Start cycles earlier, with ([^.]*)")), HasSubstr(kCured));
}

TEST_F(AdviceUnderG1, ALeakFillsTheHeapWhateverTheThreshold) {
  describe("-Xms64m -Xmx64m",
           R"("allocate": "300m", "size": "1k", "objects": {"share": "40%", "lifetime": "forever"})");
  EXPECT_THAT(under({}), AllOf(HasSubstr("look for a leak"), Not(HasSubstr("InitiatingHeapOccupancyPercent="))));
}

TEST_F(AdviceUnderG1, AFixedYoungLengthFailsToEvacuate) {
  describe("-Xms96m -Xmx96m", R"("allocate": "600m", "size": "1k", "objects": {"share": "40%", "lifetime": "60m"})");
  under({"-Xmn64m"});
  EXPECT_THAT(on("out", {"--no-trials"}), HasSubstr("Leave out -Xmn"));
  EXPECT_LT(2 * measure("evacuation_failures"), measure("evacuation_failures", {"-Xmn64m"}));
}

TEST_F(AdviceUnderG1, AGoalOutOfReachOnlyAddsPauses) {
  describe("-Xms256m -Xmx256m -XX:MaxGCPauseMillis=1 -XX:ParallelGCThreads=1",
           R"("allocate": "300m", "size": 200, "objects": {"share": "40%", "lifetime": "20m"})");
  EXPECT_THAT(under({}), HasSubstr("Raise -XX:MaxGCPauseMillis"));
  EXPECT_LT(2 * measure("young_collections", {"-XX:MaxGCPauseMillis=200"}), measure("young_collections"));
}

TEST_F(AdviceUnderG1, AMixedPauseAndACycleShowEachDecisionWithItsRule) {
  describe("-Xms128m -Xmx128m",
           R"("allocate": "1g", "size": "1k", "objects": {"share": "15%", "lifetime": {"mean": "250m"}})");
  under({});
  EXPECT_THAT(on("out", {"--gc", first_with("kind", "mixed")}),
              AllOf(HasSubstr("was mixed"), HasSubstr("G1 had predicted"), HasSubstr("Rule young_target_reached"),
                    HasSubstr("old regions, by the rule old_"), HasSubstr("candidate_regions"),
                    HasSubstr("the next eden"), HasSubstr("by the rule static_threshold")));
  EXPECT_THAT(on("out", {"--gc", first_with("step", "concurrent_start")}), HasSubstr("and started a cycle"));

  const std::string cycle = on("out", {"--cycle", "1"});
  EXPECT_THAT(cycle, AllOf(HasSubstr("Rule over_marking_threshold"), HasSubstr("to mixed pauses")));
  const int started = std::stoi(first_with("step", "concurrent_start"));
  under(options_in(cycle, "(-XX:-G1UseAdaptiveIHOP -XX:InitiatingHeapOccupancyPercent=\\d+) or more"));
  EXPECT_GT(std::stoi(first_with("step", "concurrent_start")), started);
}

TEST_F(AdviceUnderG1, TheMarginOfPredictionsIsLoweredTheOtherWayOnJdk25) {
  for (const auto& [jdk, way] : {std::pair{21U, "A lower"}, {25U, "A higher"}}) {
    describe("-Xms256m -Xmx256m -XX:MaxGCPauseMillis=10",
             R"("allocate": "600m", "size": "1k", "objects": {"share": "15%", "lifetime": "50m"})", jdk);
    under({});
    EXPECT_THAT(on("out", {"--gc", first_with("young_length_reason", "young_by_pause_goal")}),
                HasSubstr(std::string(way) + " -XX:G1ConfidencePercent"));
  }
}

TEST_F(Advice, TellsAnOvercautiousAverageFromAHeapThatIsTooSmall) {
  describe(R"({"allocate": "60m"}, {"allocate": "12m", "objects": {"lifetime": "forever"}}, {"allocate": "100m"})");
  EXPECT_THAT(under({"-XX:AdaptiveSizePolicyWeight=50"}), AllOf(HasSubstr("little to free"), Not(HasSubstr("leak"))));
  EXPECT_THAT(under({"-XX:AdaptiveSizePolicyWeight=50", "-Xms32m", "-Xmx32m"}), HasSubstr(kCured));

  describe(R"({"allocate": "18m", "objects": {"lifetime": "forever"}}, {"allocate": "100m"})");
  EXPECT_THAT(under({}), HasSubstr("What is alive, up to 18 MB, fills the old generation of 16 MB"));
}

TEST_F(Advice, IsALargerYoungGenerationIfWhatIsPromotedDies) {
  describe(R"({"allocate": "200m", "objects": {"share": "50%", "lifetime": "4m"}})");
  EXPECT_THAT(under({}), HasSubstr("a larger -Xmn"));
  EXPECT_THAT(under({"-Xms56m", "-Xmx56m", "-Xmn40m"}), HasSubstr(kCured));
}

TEST_F(Advice, PutsTheCostliestTroubleFirst) {
  describe(R"({"allocate": "10m", "objects": {"lifetime": "forever"}}, {"allocate": "10m"},
              {"repeat": 9, "allocate": "1m", "gc": true})");
  EXPECT_THAT(under({"-Xms10m", "-Xmx64m"}), testing::ContainsRegex("9 of them, .*DisableExplicitGC.*Raise -Xms"));
  EXPECT_THAT(under({"-Xms64m", "-Xmx64m", "-XX:+DisableExplicitGC"}), HasSubstr(kCured));
}

TEST_F(Advice, OnALogWithNoHeaderTakesNoLimitUnderWhichTheJvmWouldHaveRefused) {
  describe(R"({"allocate": "40m", "objects": {"share": "50%", "lifetime": "forever"}})");
  const std::string advice = "Raise -Xms";
  ASSERT_THAT(under({"-Xmx200m"}), HasSubstr(advice));
  succeed({"log", "out/gc.log", "--weights", "10", "-o", "log"});
  EXPECT_THAT(column_of("log/open_loop.csv", "refusals"), testing::ElementsAre("0"));
  EXPECT_THAT(on("log"), HasSubstr(advice));
}

TEST_F(Advice, EndsALockInWithEachOptionThatItNames) {
  for (const char* collector : {"-XX:+UseSerialGC", "-XX:+UseParallelGC", "-XX:+UseConcMarkSweepGC"}) {
    describe(std::string(collector) + " -Xms60m -Xmx60m -Xmn20m",
             R"("size": "16k", "phases": [{"allocate": "200m"}, {"allocate": "34m", "objects": {"lifetime": "forever"}},
                                          {"allocate": "800m"}])");
    const double before = full_collections();
    const std::string advice = on("out");
    EXPECT_THAT(advice, HasSubstr("lock-in"));
    EXPECT_LT(full_collections(options_in(advice, R"(\((-Xms.*?)\))")), before / 4) << advice;
    const std::regex option(R"((-XX:\w+=\d+) \(it is)");
    const std::vector<std::string> named(std::sregex_token_iterator(advice.begin(), advice.end(), option, 1), {});
    EXPECT_THAT(named, Contains("-XX:PromotedPadding=0"));
    for (const std::string& each : named) EXPECT_LT(full_collections({each}), before / 4) << each;
  }
}

TEST_F(Advice, NamesNoWeightIfNoneHelps) {
  describe(
      "-XX:+UseParallelGC -Xms90m -Xmx90m",
      R"("size": "16k", "phases": [{"allocate": "48m", "objects": {"lifetime": "forever"}}, {"allocate": "600m"}])");
  const double before = full_collections();
  const std::string advice = on("out");
  EXPECT_THAT(advice, AllOf(HasSubstr("No weight helps"), Not(HasSubstr("AdaptiveSizePolicyWeight"))));
  EXPECT_EQ(full_collections({"-XX:AdaptiveSizePolicyWeight=1"}), before);
  EXPECT_EQ(full_collections({"-XX:AdaptiveSizePolicyWeight=100"}), before);
  EXPECT_LT(full_collections(options_in(advice, R"(\((-Xms.*?)\))")), before / 4);
}

TEST_F(Advice, TellsFragmentationFromAnOldGenerationThatFilledUp) {
  describe(
      "-XX:+UseConcMarkSweepGC -Xms48m -Xmx48m -Xmn12m -XX:MaxTenuringThreshold=0 -XX:ParallelGCThreads=1 "
      "-XX:+UseCMSInitiatingOccupancyOnly -XX:CMSInitiatingOccupancyFraction=30",
      R"("rate": "10m/s", "size": "16k", "phases": [
                {"allocate": "130m", "objects": [{"share": "4%", "lifetime": "forever"}, {"share": "20%", "lifetime": "phase"}]},
                {"allocate": "100m"}, {"allocate": "8m", "size": "8m", "objects": {"lifetime": "forever"}}, {"allocate": "30m"}])");
  // The object is promoted, or allocated in the old generation at once.
  for (const char* threshold : {"-XX:PretenureSizeThreshold=2m", "-XX:PretenureSizeThreshold=0"}) {
    EXPECT_EQ(full_collections({threshold, "-Xms72m", "-Xmx72m"}), 0);
    EXPECT_THAT(under({threshold}), AllOf(testing::ContainsRegex("Fragmentation.* of 36 MB was free.* the object 8 MB"),
                                          Not(HasSubstr("filled"))));
    EXPECT_THAT(on_its_log(), HasSubstr("Most likely fragmentation")) << threshold;
  }
}

TEST_F(Advice, IsToClearSoftReferencesSoonerIfTheyFillTheHeap) {
  const auto cache = [](const std::string& reference) {
    return R"("duration": "20s", "rate": "20m/s", "size": "16k", "objects": {"share": "20%", "structure": "cache", )" +
           reference + "}";
  };
  for (const std::string collector : {"-XX:+UseSerialGC", "-XX:+UseParallelGC", "-XX:+UseConcMarkSweepGC"}) {
    describe(collector + " -Xms48m -Xmx48m -Xmn16m", cache(R"("count": 20000, "reference": "soft", "reads": 2)"));
    const double before = full_collections();
    EXPECT_THAT(on("out"), AllOf(HasSubstr("Soft references fill"), HasSubstr("Lower -XX:SoftRefLRUPolicyMSPerMB"),
                                 Not(HasSubstr("leak"))));
    EXPECT_LT(full_collections({"-XX:SoftRefLRUPolicyMSPerMB=0"}), before / 2) << collector;
    EXPECT_THAT(on("out"), Not(HasSubstr("Lower -XX:SoftRef")));
  }
  describe("-XX:+UseSerialGC -Xms48m -Xmx48m", cache(R"("count": 2300)"));
  EXPECT_THAT(under({}), AllOf(HasSubstr("leak"), Not(HasSubstr("oft"))));
}

TEST_F(Advice, SeesNoLeakInALogWhoseFullHeapEmptiesAgain) {
  describe(
      R"({"allocate": "18m", "objects": {"structure": "group", "capacity": "18m", "lifetime": "60m"}}, {"allocate": "120m"})");
  under({});
  EXPECT_THAT(on_its_log(), AllOf(HasSubstr("died at once"), HasSubstr("SoftRef"), Not(HasSubstr("leak"))));
}

TEST_F(Advice, WarnsThatARealProgramMayNeedItsRequestedCollections) {
  describe(R"({"repeat": 2, "allocate": "1m", "gc": true})");
  EXPECT_THAT(under({}), Not(HasSubstr("direct buffers")));
  EXPECT_THAT(on_its_log(), AllOf(HasSubstr("DisableExplicitGC"), HasSubstr("direct buffers")));
}

TEST_F(Advice, CountsAsSoftlyReachableOnlyWhatNothingElseHolds) {
  describe(R"({"allocate": "4m", "size": "64k", "objects": {"reference": "soft", "lifetime": "forever"}},
              {"allocate": "2m", "size": "64k", "gc": true,
               "objects": {"reference": "soft", "lifetime": "forever", "referent_lifetime": "forever"}})");
  under({});
  EXPECT_NEAR(std::stod(column_of("out/collections.csv", "softly_reachable_bytes").back()), 4 << 20, 64 << 10);
}

TEST_F(Advice, IsToCompactIfFullCollectionsOnlySweep) {
  describe(
      "-XX:+UseConcMarkSweepGC -Xms48m -Xmx48m -Xmn12m -XX:MaxTenuringThreshold=0 -XX:ParallelGCThreads=1 "
      "-XX:+UseCMSInitiatingOccupancyOnly -XX:CMSInitiatingOccupancyFraction=30 -XX:-UseCMSCompactAtFullCollection",
      R"("rate": "10m/s", "size": "16k", "phases": [
                {"allocate": "130m", "objects": [{"share": "4%", "lifetime": "forever"}, {"share": "20%", "lifetime": "phase"}]},
                {"allocate": "100m"}, {"allocate": "8m", "size": "8m", "objects": {"lifetime": "forever"}}, {"allocate": "100m"}])");
  const double before = full_collections();
  const std::string advice = on("out");
  EXPECT_THAT(advice, AllOf(HasSubstr("did not compact"), Not(HasSubstr("leak")), Not(HasSubstr("average"))));
  EXPECT_THAT(column_of("out/collections.csv", "compacted"), Contains("0"));
  EXPECT_THAT(column_of("out/runs.csv", "forced_full_collections"), testing::ElementsAre("0"));
  EXPECT_THAT(on_its_log(), HasSubstr("UseCMSCompactAtFullCollection"));

  EXPECT_LT(full_collections(options_in(advice, R"((-XX:\+UseCMSCompact\w+))")), before / 2);
  EXPECT_THAT(column_of("out/collections.csv", "compacted"), AllOf(Contains("1"), Not(Contains("0"))));
}

TEST_F(Advice, IsASmallerYoungGenerationIfThatTakesTheHeap) {
  for (const std::string collector : {"-XX:+UseSerialGC", "-XX:+UseParallelGC", "-XX:+UseConcMarkSweepGC"}) {
    describe(collector + " -Xms60m -Xmx60m -Xmn56m",
             R"("allocate": "800m", "size": "16k", "objects": {"share": "4%", "lifetime": "200m"})");
    const double before = full_collections();
    const std::string advice = on("out");
    EXPECT_THAT(advice, AllOf(HasSubstr("takes most of the heap"), Not(HasSubstr("leak"))));
    EXPECT_THAT(on_its_log(), HasSubstr("Lower -Xmn"));
    EXPECT_LT(full_collections(options_in(advice, R"(try (-Xmn\w+))")), before / 4) << collector;
  }
}

TEST_F(Advice, IsASmallerYoungGenerationWhicheverFlagMadeItLarge) {
  for (const std::string flag : {"-XX:NewRatio=1", "-XX:NewSize=44m", "-XX:MaxNewSize=90m"}) {
    describe("-XX:+UseConcMarkSweepGC -Xms60m -Xmx60m " + flag,
             R"("allocate": "1g", "size": "16k", "objects": {"share": "10%", "lifetime": "320m"})");
    const double before = full_collections();
    const std::string advice = on("out");
    EXPECT_THAT(advice, AllOf(HasSubstr("NewRatio"), Not(HasSubstr("leak")), Not(HasSubstr("growing")))) << flag;
    EXPECT_THAT(on_its_log(), Not(HasSubstr("ragmentation"))) << flag;
    EXPECT_LT(full_collections(options_in(advice, R"(try (-Xmn\w+))")), before / 4) << flag;
  }
}

TEST_F(Advice, SaysIfWhatIsAliveStillGrowsBesideALargeYoungGeneration) {
  describe("-XX:+UseSerialGC -Xms60m -Xmx60m -Xmn50m",
           R"("allocate": "700m", "size": "16k", "objects": {"share": "5%", "lifetime": "forever"})");
  EXPECT_THAT(under({}), AllOf(HasSubstr("Lower -Xmn"), HasSubstr("still growing")));
}

TEST_F(Advice, NamesTheAverageIfThatHelpsEvenInANearlyFullHeap) {
  describe("-XX:+UseSerialGC -Xms120m -Xmx120m -Xmn40m",
           R"("size": "16k", "phases": [{"allocate": "300m"}, {"allocate": "79m", "objects": {"lifetime": "forever"}},
                                        {"allocate": "1500m"}])");
  const double before = full_collections();
  const std::string advice = on("out");
  EXPECT_THAT(advice, AllOf(HasSubstr("fills the old generation"), Not(HasSubstr("No weight helps"))));
  EXPECT_LT(full_collections(options_in(advice, R"((-XX:\w+=\d+) \(it is)")), before / 2);
}

TEST_F(Advice, GivesNoCureOfTheirOwnToTheFirstSignsOfALeak) {
  describe("-XX:+UseSerialGC -Xms48m -Xmx48m",
           R"("size": "32k", "allocate": "700m",
              "objects": [{"share": "10%", "lifetime": "forever"}, {"share": "10%", "lifetime": "14m"}])");
  EXPECT_THAT(under({}), AllOf(HasSubstr("look for a leak"), HasSubstr("Cure the trouble above first"),
                               Not(HasSubstr("as it is")), Not(HasSubstr("would leave it room"))));
}

TEST_F(Advice, IsToStartCyclesEarlierOnlyIfTheyCan) {
  describe(
      "-XX:+UseConcMarkSweepGC -Xms48m -Xmx48m -Xmn8m -XX:+UseCMSInitiatingOccupancyOnly "
      "-XX:CMSInitiatingOccupancyFraction=97",
      R"("rate": "50m/s", "size": "16k", "allocate": "600m", "objects": {"share": "30%", "lifetime": "20m"})");
  EXPECT_THAT(under(options_in(under({}), R"(earlier, with (\S+))")), HasSubstr(kCured));
  EXPECT_THAT(under({"-XX:CMSInitiatingOccupancyFraction=10", "--set", "costs.sweep_block=1ms"}),
              HasSubstr("earlier ones gain little"));
}

TEST_F(Advice, MakesRoomInEdenForAnObjectThatIsTooLarge) {
  describe("-XX:+UseSerialGC -Xms24m -Xmx24m -Xmn4m", R"("size": "5m", "allocate": "100m")");
  EXPECT_THAT(under({}), HasSubstr("One object of up to 5 MB"));
  EXPECT_THAT(under({"-Xms32m", "-Xmx32m", "-Xmn12m"}), HasSubstr(kCured));
  EXPECT_THAT(under({"-Xms32m", "-Xmx32m", "-Xmn12m", "-XX:PretenureSizeThreshold=1m"}),
              HasSubstr("Raise -XX:PretenureSizeThreshold"));
  EXPECT_THAT(under({"-XX:PretenureSizeThreshold=1m"}), HasSubstr("Eden is too small for them too"));
}

TEST_F(Advice, SaysFirstThatTheHeapRanOut) {
  describe(R"({"allocate": "40m", "objects": {"lifetime": "forever"}})");
  EXPECT_THAT(under({}), AllOf(testing::StartsWith("The heap ran out"), HasSubstr("look for a leak")));
}

TEST_F(Advice, ShortensALongRemarkAndALongInitialMark) {
  describe(
      "-XX:+UseConcMarkSweepGC -Xms100m -Xmx100m -Xmn80m -XX:ParallelGCThreads=1 -XX:MaxTenuringThreshold=0 "
      "-XX:+UseCMSInitiatingOccupancyOnly -XX:CMSInitiatingOccupancyFraction=5",
      R"("rate": "5m/s", "size": "16k", "phases": [{"allocate": "4m", "objects": {"lifetime": "forever"}}, {"allocate": "200m"}])",
      R"("scan_young_object": "100us")");
  const double remark = measure("remark_pause_max_ns");
  const std::string advice = on("out");
  EXPECT_THAT(advice, AllOf(HasSubstr("The remark of cycle"), HasSubstr("Raise -XX:CMSWaitDuration")));
  EXPECT_THAT(on("out", {"--cycle", options_in(advice, R"(remark of cycle (\d+))").at(0)}),
              HasSubstr("CMSScavengeBeforeRemark"));
  const double initial_mark = measure("initial_mark_pause_max_ns");
  EXPECT_LT(measure("initial_mark_pause_max_ns", {"-XX:CMSWaitDuration=20000"}), initial_mark / 4);
  EXPECT_LT(measure("remark_pause_max_ns", options_in(advice, R"(Give (\S+))")), remark / 4);
  EXPECT_THAT(under({"-XX:+CMSScavengeBeforeRemark", "--set", "costs.cms_pause=600ms"}),
              AllOf(HasSubstr("The remark of cycle"), Not(HasSubstr("CMSScavengeBeforeRemark"))));
}

TEST_F(Advice, TellsCopyingFromReferencesInALongYoungPause) {
  const std::string flags = "-XX:+UseParallelGC -Xms200m -Xmx200m -Xmn40m -XX:ParallelGCThreads=4";
  const auto with_spell_of = [](const std::string& objects) {
    return R"("size": "4k", "phases": [{"allocate": "200m"}, {"allocate": "30m", "objects": )" + objects +
           R"(}, {"allocate": "200m"}])";
  };
  describe(flags, with_spell_of(R"({"lifetime": "60m"})"), R"("copy_object": "100us", "promote_object": "100us")");
  double longest = measure("young_pause_max_ns");
  EXPECT_THAT(on("out"), AllOf(HasSubstr("to copy what survives"), HasSubstr("A smaller -Xmn")));
  EXPECT_LT(measure("young_pause_max_ns", {"-Xmn8m"}), longest / 2);

  describe(flags, with_spell_of(R"({"reference": "weak", "lifetime": "60m"})"), R"("reference_phase": "20us")");
  longest = measure("young_pause_max_ns");
  EXPECT_LT(measure("young_pause_max_ns", options_in(on("out"), R"(references took .* (-XX:\S+))")), longest / 2);
  EXPECT_THAT(on("out"), Not(HasSubstr("ParallelRefProcEnabled")));
}

}  // namespace
}  // namespace gcsim
