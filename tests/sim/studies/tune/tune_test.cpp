// No test here depends on one seed's exact figures.

#include <filesystem>

#include <absl/strings/str_replace.h>
#include <absl/strings/str_split.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include "model/config/options.h"
#include "sim/system/json/json_node.h"
#include "tests/sim/studies/study_testing.h"

namespace gcsim {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;
using Words = std::vector<std::string>;

class Tune : public testing::Test {
 protected:
  // It keeps 2 MB for good, and a tenth of the rest for 4 MB of allocation. A small eden promotes all of that.
  static void describe(const std::string& flags, unsigned jdk = 21) {
    write_file("s.json", R"({"jdk": )" + std::to_string(jdk) + R"(, "machine": {"processors": 2}, "flags": ")" + flags +
                             R"(", "workload": {"size": "4k", "phases": [
                               {"allocate": "2m", "objects": {"lifetime": "forever"}},
                               {"allocate": "120m", "objects": {"share": "10%", "lifetime": "4m"}}]}})");
  }

  static CommandResult attempt(Words arguments, const std::string& input = "s.json") {
    arguments.insert(arguments.begin(), {"tune", input, "--no-report"});
    return run_gcsim(arguments);
  }

  static Json answer(Words arguments = {}, const std::string& input = "s.json") {
    arguments.insert(arguments.begin(), "--json");
    const CommandResult result = attempt(arguments, input);
    EXPECT_EQ(result.status, 0) << result.err;
    return Json::parse(result.out);
  }

  static std::string text(const Words& arguments = {}) {
    return absl::StrReplaceAll(attempt(arguments).out, {{"\n    ", " "}, {"\n", " "}});
  }

  static std::string refusal(const Words& arguments) {
    const CommandResult result = attempt(arguments);
    EXPECT_EQ(result.status, 2);
    return result.err;
  }

  static Words options_of(const Json& answer) { return answer["options"]; }
  static double predicted(const Json& answer, const char* column) { return answer["predicted"][column]; }
  static double baseline(const Json& answer, const char* column) { return answer["baseline"][column]; }

  static double measure(const std::string& input, const Words& options, const char* column) {
    succeed({"run", input, "--set", "flags=" + Json(options).dump(), "--overwrite", "-o", "check"});
    return std::stod(column_of("check/runs.csv", column).at(0));
  }

  static constexpr const char* kBadSerial = "-XX:+UseSerialGC -Xms32m -Xmx32m -Xmn2m";

 private:
  Workspace workspace_;
};

TEST_F(Tune, CutsThePausesUnderEveryCollectorAndRunRepeatsItsFigures) {
  for (const CollectorKind collector : collectors()) {
    if (collector->flags_to_tune == nullptr) continue;
    SCOPED_TRACE(collector->name);
    const unsigned jdk = collector->jdks.has(21) ? 21 : 8;
    describe("-XX:+" + std::string(collector->selecting_flags.front().name) + " -Xms32m -Xmx32m -Xmn2m", jdk);
    const Json tuned = answer({"--budget", "80"});
    EXPECT_EQ(tuned["verdict"], "improved");
    EXPECT_LT(predicted(tuned, "pause_total_ns"), 0.5 * baseline(tuned, "pause_total_ns"));
    EXPECT_EQ(tuned["predicted"]["collector"], collector->name);
    EXPECT_THAT(options_of(tuned), AllOf(Contains("-Xms32m"), Contains("-Xmx32m")));
    EXPECT_LE(tuned["runs"], 80);
    EXPECT_EQ(measure("s.json", options_of(tuned), "pause_total_ns"), predicted(tuned, "pause_total_ns"));
  }
}

TEST_F(Tune, TriesOnlyOptionsThatEachJdkTakesWithoutAWord) {
  for (const Jdk& jdk : jdks()) {
    describe("-XX:+UseSerialGC -Xms32m -Xmx32m", jdk.version);
    answer({"--vary", "collector", "--budget", "150", "-o", "out", "--overwrite"});
    for (const std::string& cell : column_of("out/runs.csv", "options")) {
      const Words options = absl::StrSplit(cell.substr(cell.find('-')), ' ');
      const Request request = parse_options(options, jdk);
      EXPECT_TRUE(request.warnings.empty() && request.left_out.empty() && request.formalities.empty()) << cell;
    }
  }
}

TEST_F(Tune, UnlocksAnExperimentalFlag) {
  describe("-XX:+UseG1GC -Xms64m -Xmx64m -XX:G1MaxNewSizePercent=5");
  EXPECT_THAT(options_of(answer({"--vary", "G1ReservePercent", "--budget", "5"})),
              testing::IsSupersetOf({"-XX:+UnlockExperimentalVMOptions", "-XX:G1MaxNewSizePercent=5"}));
}

TEST_F(Tune, GivesTheSameBytesForAnyNumberOfThreads) {
  describe(kBadSerial);
  EXPECT_EQ(answer({"-j1", "-o", "one", "--budget", "60"}), answer({"-j5", "-o", "five", "--budget", "60"}));
  EXPECT_EQ(read_file("one/runs.csv"), read_file("five/runs.csv"));
}

TEST_F(Tune, ResumesFromAJournalThatWasCutShortOrDamaged) {
  describe(kBadSerial);
  const Words arguments{"--json", "-o", "out", "--budget", "60"};
  const std::string whole = attempt(arguments).out;
  const std::string table = read_file("out/runs.csv");
  const std::string journal = read_file("out/journal.jsonl");
  write_file("out/journal.jsonl",
             absl::StrReplaceAll(journal.substr(0, journal.size() / 2), {{"\"run\":2,", "\"run\":1,"}}));
  const CommandResult resumed = attempt(arguments);
  EXPECT_THAT(resumed.err, HasSubstr("Resuming"));
  EXPECT_EQ(resumed.out, whole);
  EXPECT_EQ(read_file("out/runs.csv"), table);

  const std::string finished = read_file("out/journal.jsonl");
  EXPECT_EQ(attempt(arguments).out, whole);
  EXPECT_EQ(read_file("out/journal.jsonl"), finished);
}

TEST_F(Tune, LeavesAFolderOfOtherFilesAlone) {
  describe(kBadSerial);
  write_file("mine/runs.csv", "mine");
  EXPECT_THAT(refusal({"-o", "mine"}), HasSubstr("holds other files"));
  refusal({"-o", "mine", "--overwrite"});
  EXPECT_EQ(read_file("mine/runs.csv"), "mine");
  answer({"-o", "out", "--budget", "3"});
  EXPECT_THAT(refusal({"-o", "out", "--budget", "4"}), HasSubstr("holds another search"));
}

TEST_F(Tune, KeepsFlagsThatNothingBeats) {
  describe(kBadSerial);
  const Words best = options_of(answer());
  const Words again{"--set", "flags=" + Json(best).dump()};
  const Json second = answer(again);
  EXPECT_EQ(second["verdict"], "keep");
  EXPECT_EQ(options_of(second), best);
  EXPECT_EQ(second["predicted"], second["baseline"]);
  EXPECT_THAT(
      text(again),
      StartsWith(
          "Keep the given flags. Nothing that was tried beats them by more than the model's error, which is 15%"));
}

TEST_F(Tune, DoesNotVouchForTheGivenFlagsIfItTriedNoOthers) {
  describe(kBadSerial);
  EXPECT_THAT(text({"--budget", "1"}), StartsWith("The budget allowed no other setting"));
}

TEST_F(Tune, TakesTheJdkFromItsOwnOption) {
  describe(kBadSerial);
  EXPECT_EQ(answer({"--budget", "1", "--jdk", "25"})["predicted"]["rules_jdk"], 25);
}

TEST_F(Tune, LeavesAWiderMarginWhereAFitOnlyGuessesWhatIsPromoted) {
  write_file("s.json", R"({"flags": "-XX:+UseSerialGC -Xms64m -Xmx64m -Xmn4m", "workload": {"size": "4k", "phases": [
      {"allocate": "31m", "objects": {"lifetime": "forever"}}, {"allocate": "600m"}]}})");
  const Words goal{"--vary", "Xmn", "--minimize", "young_collections", "--require", "full_collections<=0"};
  EXPECT_LT(answer(goal)["margin"]["more_alive_share"], 0.3);
  Words fitted = goal;
  fitted.insert(fitted.end(), {"--set", "costs.source=fit"});
  EXPECT_GE(answer(fitted)["margin"]["more_alive_share"], 0.3);
}

TEST_F(Tune, LeavesTheRegionSizeOfAFittedScenarioAlone) {
  write_file("s.json",
             R"({"jdk": 21, "flags": "-XX:+UseG1GC -Xms64m -Xmx64m", "workload": {"size": "600k", "allocate": "1g"}})");
  succeed({"tune", "s.json", "-o", "described"});
  succeed({"tune", "s.json", "--set", "costs.source=fit", "-o", "fitted"});
  EXPECT_THAT(read_file("described/runs.csv"), HasSubstr("G1HeapRegionSize"));
  EXPECT_THAT(read_file("fitted/runs.csv"), Not(HasSubstr("G1HeapRegionSize")));
}

TEST_F(Tune, EachChangeBuysSomething) {
  describe(kBadSerial);
  const Json tuned = answer();
  EXPECT_THAT(tuned["changes"].size(), AllOf(testing::Ge(1), testing::Le(4)));
  for (const Json& change : tuned["changes"]) {
    EXPECT_GT(change["without"].get<double>(), predicted(tuned, "pause_total_ns")) << change;
  }
}

TEST_F(Tune, VariesOnlyTheFlagsThatAreNamed) {
  describe(std::string(kBadSerial) + " -Xss1m");
  EXPECT_THAT(options_of(answer({"--vary", "Xmn"})), ElementsAre("-XX:+UseSerialGC", "-Xms32m", "-Xmx32m",
                                                                 AllOf(StartsWith("-Xmn"), Not("-Xmn2m")), "-Xss1m"));
}

TEST_F(Tune, FindsASmallHeapThatMeetsALimitWithHeadroom) {
  describe("-XX:+UseSerialGC -Xms512m -Xmx512m");
  const Json tuned =
      answer({"--minimize", "max_heap_bytes", "--require", "pause_max_ns<=50ms", "--require", "full_collections <= 0"});
  EXPECT_LT(predicted(tuned, "max_heap_bytes"), 24 * kMiB.count);
  EXPECT_LE(predicted(tuned, "pause_max_ns"), 50e6 / 1.5);
  EXPECT_EQ(predicted(tuned, "full_collections"), 0);
  EXPECT_GE(tuned["margin"]["headroom"], 1.5);
}

// What stays fills the old generation exactly when the young one is at its best.
TEST_F(Tune, StaysBackFromACliff) {
  const auto keep = [](const std::string& alive) {
    write_file("s.json", R"({"flags": "-XX:+UseSerialGC -Xms64m -Xmx64m -Xmn4m", "workload": {"size": "4k", "phases": [
        {"allocate": ")" + alive +
                             R"(", "objects": {"lifetime": "forever"}}, {"allocate": "600m"}]}})");
  };
  keep("31m");
  const Json tuned = answer({"--vary", "Xmn", "--minimize", "young_collections", "--require", "full_collections<=0"});
  EXPECT_GE(tuned["margin"]["more_alive_share"], 0.1);
  keep("34m");
  EXPECT_EQ(measure("s.json", options_of(tuned), "full_collections"), 0);
  EXPECT_GT(measure("s.json", {"-XX:+UseSerialGC", "-Xms64m", "-Xmx64m", "-Xmn32m"}, "full_collections"), 0);
}

TEST_F(Tune, SaysWhenNoSettingMeetsTheGoal) {
  describe(kBadSerial);
  const Words goal{"--require", "pause_max_ns<=1us", "--budget", "40"};
  EXPECT_EQ(answer(goal)["verdict"], "out_of_reach");
  EXPECT_THAT(text(goal), HasSubstr("No setting that was tried keeps the longest pause at 1"));
}

TEST_F(Tune, RescuesFlagsThatRunOutOfMemory) {
  describe("-XX:+UseSerialGC -Xms2m -Xmx2m");
  const Json tuned = answer({"--vary", "heap", "--budget", "60"});
  EXPECT_EQ(tuned["baseline"]["outcome"], "out_of_memory");
  EXPECT_EQ(tuned["predicted"]["outcome"], "completed");
}

TEST_F(Tune, TriesNoEdenThatARecordingDoesNotServe) {
  const Json tuned =
      answer({"--minimize", "pause_max_ns", "-Xms32m", "-Xmx32m", "--budget", "50", "-o", "out"}, "recorded-carts");
  EXPECT_THAT(tuned["caveats"].get<Words>(), Contains(HasSubstr("was recorded on JDK 17")));
  EXPECT_THAT(tuned["caveats"].get<Words>(), Each(Not(HasSubstr("shrank eden"))));
  EXPECT_EQ(measure("recorded-carts", options_of(tuned), "pause_max_ns"), predicted(tuned, "pause_max_ns"));
}

TEST_F(Tune, TakesAGcLog) {
  describe(kBadSerial);
  succeed({"run", "s.json", "-o", "real"});
  const Json tuned = answer({"-Xms32m", "-Xmx32m", "-Xmn2m", "--budget", "40", "-o", "out"}, "real/gc.log");
  EXPECT_THAT(tuned["origin"].get<std::string>(), HasSubstr("costs fitted to a log"));
  EXPECT_LT(measure("s.json", options_of(tuned), "pause_total_ns"), 0.7 * baseline(tuned, "pause_total_ns"));
  succeed({"run", "out/scenario.json", "-o", "both"});
  EXPECT_THAT(column_of("both/runs.csv", "pause_total_ns"),
              ElementsAre(tuned["baseline"]["pause_total_ns"].dump(), tuned["predicted"]["pause_total_ns"].dump()));
}

TEST_F(Tune, RefusesABadGoalBeforeItWritesAnything) {
  describe(kBadSerial);
  EXPECT_THAT(refusal({"--minimize", "pause_total"}), HasSubstr("pause_total_ns"));
  EXPECT_THAT(refusal({"--minimize", "throughput_percent"}), HasSubstr("minimize gc_percent"));
  EXPECT_THAT(refusal({"--require", "pause_max_ns"}), HasSubstr("COLUMN<=VALUE"));
  EXPECT_THAT(refusal({"--require", "pause_max_ns<=20"}), HasSubstr("did you mean 20ms?"));
  EXPECT_THAT(refusal({"--minimize", "latency"}), HasSubstr("young_pause_p99_ns"));
  EXPECT_THAT(refusal({"--require", "full_collections<=3ms"}), HasSubstr("expected a number"));
  EXPECT_THAT(refusal({"--vary", "SurvivorRation"}), HasSubstr("SurvivorRatio"));
  EXPECT_THAT(refusal({"--vary", "G1ReservePercent"}), HasSubstr("ignores G1ReservePercent"));
  EXPECT_THAT(refusal({"--vary", "CMSExpAvgFactor"}), HasSubstr("JDK 21 does not have"));
  EXPECT_THAT(refusal({"--confirm"}), HasSubstr("--confirm -- java ARGS"));
  EXPECT_THAT(refusal({"--confirm", "--", "./start.sh"}), HasSubstr("must start with `java`"));
  EXPECT_THAT(refusal({"--confirm", "--", "java", "-cp", "x"}), HasSubstr("a class or a jar"));
  EXPECT_FALSE(std::filesystem::exists("results"));
}

TEST_F(Tune, ConfirmsBothSettingsOnARealJvm) {
  if (std::string_view(GCSIM_JDK).empty()) GTEST_SKIP() << "there is no JDK";
  write_file("s.json", R"({"jdk": 17, "workload": {"trace": "bundled:carts"}})");
  const std::string launcher = GCSIM_JDK "/bin/java";
  const Words java{"--budget", "30", "--confirm", "--", launcher, "-XX:+UseSerialGC", "-Xms64m", "-Xmx64m", "-Xmn4m"};
  const auto with = [&](const std::string& program) {
    Words words = java;
    words.push_back(program);
    return words;
  };
  const Json tuned = answer(with(source_path("docs/examples/Carts.java")));
  EXPECT_THAT(tuned["baseline_options"].get<Words>(), Contains("-Xmn4m"));
  const Json& real = tuned["confirmed"];
  EXPECT_GT(real["baseline"]["young_collections"], 30);
  EXPECT_LT(real["tuned"]["young_collections"], real["baseline"]["young_collections"]);

  const CommandResult failed = attempt(with("NoSuchClass"));
  EXPECT_EQ(failed.status, 1);
  EXPECT_THAT(failed.out, HasSubstr("java ended with status 1"));
}

TEST_F(Tune, GetsTheRealLogWhateverTheProgramLogsAndWhicheverJdkIsSimulated) {
  if (std::string_view(GCSIM_JDK).empty()) GTEST_SKIP() << "there is no JDK";
  write_file("s.json", R"({"jdk": 8, "workload": {"trace": "bundled:carts"}})");
  const std::string launcher = GCSIM_JDK "/bin/java";
  const Json real = answer({"--budget", "2", "--confirm", "--", launcher, "-XX:+UseSerialGC", "-Xms64m", "-Xmx64m",
                            "-Xmn4m", "-Xlog:disable", source_path("docs/examples/Carts.java")})["confirmed"];
  EXPECT_GT(real["baseline"]["young_collections"], 30);
  EXPECT_THAT(real["baseline"]["caveats"].get<Words>(), Contains(HasSubstr("The prediction is for JDK 8")));
}

}  // namespace
}  // namespace gcsim
