// `explain` on the logs of real JVMs. troubles/record.sh says how each was made.

#include <array>
#include <regex>
#include <set>

#include <absl/strings/str_replace.h>
#include <absl/strings/str_split.h>
#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "model/config/jdks/flag_lives.h"
#include "reports/explain/advised_flags.h"
#include "sim/system/byte_reader.h"
#include "tests/sim/studies/study_testing.h"

namespace gcsim {
namespace {

using testing::AllOf;
using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

constexpr std::array kRealJdks{7U, 8U, 11U, 17U, 21U, 25U};

std::filesystem::path recorded(const std::string& name) {
  return source_path("tests/sim/cli/troubles") / (name + ".zst");
}

std::string unpacked(const std::filesystem::path& file) {
  ByteReader bytes(file);
  while (bytes.grow()) {
  }
  return std::string(bytes.window());
}

// As its -XX:+PrintFlagsFinal lists them.
std::set<std::string> flags_of(unsigned jdk) {
  return absl::StrSplit(unpacked(recorded(fmt::format("flags{}.txt", jdk))), '\n', absl::SkipEmpty());
}

TEST(AdvisedFlags, AreInEachRealJdkOfTheirLifeAndInNoOther) {
  for (const unsigned jdk : kRealJdks) {
    const std::set<std::string> real = flags_of(jdk);
    for (const std::string_view flag : advised_flags()) {
      const JdkSpan life = life_of(flag).current();
      // It lives on as a deprecated way to spell -Xlog.
      if (flag == "PrintGCDetails" && jdk > 8) continue;
      EXPECT_EQ(life.covers({jdk, jdk}), real.contains(std::string(flag))) << flag << " on JDK " << jdk;
    }
  }
}

TEST(AdvisedFlags, IncludeEveryFlagThatTheSourcesOfExplainName) {
  std::set<std::string> unlisted;
  for (const unsigned jdk : kRealJdks) unlisted.merge(flags_of(jdk));
  for (const std::string_view flag : advised_flags()) unlisted.erase(std::string(flag));
  for (const std::filesystem::path& file : std::filesystem::directory_iterator(source_path("reports/explain"))) {
    const std::string source = read_file(file);
    for (const absl::string_view word : absl::StrSplit(source, absl::ByAnyChar(" \n\"():+-=,.;"))) {
      EXPECT_FALSE(unlisted.contains(std::string(word))) << word << " in " << file;
    }
  }
}

TEST(AdvisedFlags, AreLeftOutUnlessEachJdkThatTheRunCanHaveHadHasThem) {
  const std::vector<std::string> sentences{"Raise -XX:MaxPermSize.", "Raise -XX:MetaspaceSize.", "Raise -Xmx."};
  EXPECT_THAT(fit_for({6, 7}, sentences), testing::ElementsAre(sentences[0], sentences[2]));
  EXPECT_THAT(fit_for({.first = 9}, sentences), testing::ElementsAre(sentences[1], sentences[2]));
  EXPECT_THAT(fit_for({7, 8}, sentences), testing::ElementsAre(sentences[2]));
}

class LogAdvice : public testing::Test {
 protected:
  static std::string on_file(const std::filesystem::path& log, std::vector<std::string> options = {}) {
    options.insert(options.begin(), {"log", log, "--overwrite", "-o", "out"});
    succeed(options);
    return explained({});
  }
  static std::string on(const std::string& name) { return on_file(recorded(name + ".log")); }

  static std::string explained(std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), {"explain", "out"});
    const CommandResult result = run_gcsim(arguments);
    EXPECT_EQ(result.status, 0) << result.err;
    // The caveats are not advice.
    return absl::StrReplaceAll(result.out.substr(0, result.out.find("Caveat")), {{"\n    ", " "}, {"\n", " "}});
  }

 private:
  Workspace workspace_;
};

TEST_F(LogAdvice, EndsTheLockInOfALaterJdkWithoutPadding) {
  for (const char* name : {"burst-serial21", "burst-serial25", "burst-parallel21", "burst-parallel25"}) {
    EXPECT_THAT(on(name),
                AllOf(HasSubstr("lock-in"), HasSubstr("-XX:PromotedPadding=0 (it is 3)"), Not(HasSubstr("-Xmn with"))))
        << name;
  }
}

TEST_F(LogAdvice, IsTrueOfTheLogsJdk) {
  const auto samples_full_collections = HasSubstr("what a full collection moves to the old generation counts");
  EXPECT_THAT(on("burst-serial25"), samples_full_collections);
  EXPECT_THAT(on("burst-serial21"), Not(samples_full_collections));
  EXPECT_THAT(on("burst-parallel25"), Not(samples_full_collections));
  // Its room is what the old generation can grow to, so -Xms has no part in it.
  EXPECT_THAT(explained({"--gc", "30"}),
              AllOf(HasSubstr("scavenge_skipped"), HasSubstr("-Xmx"), Not(HasSubstr("-Xms"))));
}

TEST_F(LogAdvice, SaysThatItGoesByTheRulesOfAnotherJdk) {
  write_file("later.log",
             absl::StrReplaceAll(unpacked(recorded("burst-parallel25.log")), {{"Version: 25.", "Version: 31."}}));
  EXPECT_THAT(on_file("later.log"), HasSubstr("lock-in"));
  EXPECT_THAT(run_gcsim({"explain", "out"}).out, ContainsRegex("judged[ \n]+by[ \n]+the[ \n]+rules"));
}

TEST_F(LogAdvice, FindsALockInThatBeganBeforeTheLogButNamesNoWeight) {
  const std::string log = unpacked(recorded("burst-serial21.log"));
  write_file("late.log", log.substr(log.rfind('\n', log.find("GC(21) Pause Young")) + 1));
  EXPECT_THAT(on_file("late.log"), AllOf(HasSubstr("lock-in"), HasSubstr("Raise -Xmx by"), Not(HasSubstr("-XX:"))));
}

TEST_F(LogAdvice, NamesTheFlagsForClassMetadataThatItsJdkHas) {
  EXPECT_THAT(on("classes7"), AllOf(HasSubstr("permanent generation was full (8 MB of 8 MB)"), HasSubstr("MaxPermSize"),
                                    Not(HasSubstr("Metaspace"))));
  for (const char* name : {"classes8", "classes21"}) {
    EXPECT_THAT(on(name), AllOf(HasSubstr("-XX:MetaspaceSize"), Not(HasSubstr("PermSize"))));
  }
}

TEST_F(LogAdvice, TellsSoftReferencesFromALeakThatEndsInAnError) {
  EXPECT_THAT(on("soft8"), AllOf(HasSubstr("Soft references fill"), Not(HasSubstr("leak")), Not(HasSubstr("ran out"))));
  EXPECT_THAT(on("leak17"), AllOf(HasSubstr("The heap ran out"), HasSubstr("leak"), Not(HasSubstr("oft"))));
  // The last collection finds what the program has dropped since, which is not what filled the heap.
  EXPECT_THAT(explained({"--gc", column_of("out/collections.csv", "gc").back()}), HasSubstr("up to 58 MB, fills"));
}

TEST_F(LogAdvice, PutsAFailedPromotionIntoAnEmptyOldGenerationDownToFragmentation) {
  EXPECT_THAT(on("holes8"), ContainsRegex("fragmentation.* 32.. MB of 36 MB was free"));
}

TEST_F(LogAdvice, NamesAPauseInWhichTheProcessWasStopped) {
  const std::string advice = on("stopped17");
  std::smatch named;
  ASSERT_TRUE(std::regex_search(
      advice, named, std::regex(R"(Collection (\d+) \(young, the log's GC\(\d+\)\) took [7-9]\d\d ms.*not running)")))
      << advice;
  EXPECT_GT(std::stod(column_of("out/collections.csv", "pause_ns").at(std::stoul(named[1]) - 1)), 7e8);
  EXPECT_THAT(explained({"--gc", named[1]}), HasSubstr("not running"));
}

TEST_F(LogAdvice, NamesALongRemarkEvenWithoutACollection) {
  const std::string log = unpacked(recorded("remark8.log"));
  write_file("cycles.log", log.substr(log.rfind('\n', log.find("CMS Initial Mark", log.rfind("ParNew:"))) + 1));
  EXPECT_THAT(on_file("cycles.log"), ContainsRegex("no collection\\..*The remark of cycle .*CMSScavengeBeforeRemark"));
}

TEST_F(LogAdvice, AsksForTheSizesInTheWordsOfItsJdk) {
  const auto totals = [](const char* name) { return on_file(source_path("tests/sim/logs/recorded") / name); };
  EXPECT_THAT(totals("serial8-totals.log.zst"), AllOf(HasSubstr("-XX:+PrintGCDetails"), Not(HasSubstr("Xlog"))));
  EXPECT_THAT(totals("serial21-refuses-totals.log.zst"), AllOf(HasSubstr("-Xlog:gc*"), Not(HasSubstr("PrintGC"))));
  EXPECT_THAT(explained({"--gc", "1"}), HasSubstr("Collection 1"));
}

TEST_F(LogAdvice, EachPauseAndCycleOfG1IsExplainedWithWhatItsLogTells) {
  for (const std::string name : {"eventful7-totals", "eventful8", "eventful21-totals", "eventful25-reasons"}) {
    SCOPED_TRACE(name);
    EXPECT_THAT(
        on_file(source_path("tests/sim/logs/g1") / (name + ".log.zst")),
        AllOf(HasSubstr("fills the heap of 48 MB"), HasSubstr("found no free region"), Not(HasSubstr("average"))));
    for (const std::string& gc : column_of("out/collections.csv", "gc"))
      EXPECT_THAT(explained({"--gc", gc}), HasSubstr("Rule "));
    for (const std::string& cycle : column_of("out/cycles.csv", "cycle"))
      EXPECT_THAT(explained({"--cycle", cycle}), HasSubstr("Rule "));
  }
  EXPECT_THAT(explained({"--gc", "10"}), HasSubstr("by the rule static_threshold"));
}

TEST_F(LogAdvice, AFullCollectionOfG1WithoutACauseGetsNoVerdict) {
  EXPECT_THAT(
      on_file(source_path("tests/sim/logs/g1/eventful7-totals.log.zst")),
      AllOf(HasSubstr("The log does not show why"), HasSubstr("See --gc 65."), Not(HasSubstr("G1UseAdaptiveIHOP"))));
}

std::string g1_log(const std::string& name) { return source_path("tests/sim/logs/g1") / (name + ".log.zst"); }

TEST_F(LogAdvice, NamesARegionSizeIfTheLogHasTheSizesOfHumongousObjectsAndOtherwiseAsksForThem) {
  const auto with_objects_of = [](const std::string& line) {
    std::string log = "[0.001s][info][gc,init] Heap Region Size: 1M\n";
    for (const int gc : {0, 1, 2}) {
      const std::string start = fmt::format("[{}.000s][info][gc] GC({}) ", gc + 1, gc);
      if (!line.empty()) log += start + line;
      log += start + "Pause Young (Normal) (G1 Humongous Allocation) 100M->50M(128M) 5.000ms\n";
    }
    write_file("gc.log", "[0.001s][info][gc] Using G1\n" + log);
    return on_file("gc.log");
  };
  EXPECT_THAT(with_objects_of("Humongous region 45 (object size 1289328 @ 0x00000000fad00000) remset 0\n"),
              AllOf(HasSubstr("With -XX:G1HeapRegionSize=4m"), HasSubstr("only 32 regions")));
  EXPECT_THAT(with_objects_of(""), HasSubstr("gc+humongous=debug"));
}

TEST_F(LogAdvice, FindsTheCycleOfARemarkAfterACycleThatHadTwo) {
  write_file("gc.log", R"([0.001s][info][gc] Using G1
[1.000s][info][gc] GC(0) Pause Young (Concurrent Start) (G1 Evacuation Pause) 100M->50M(128M) 5.000ms
[2.000s][info][gc] GC(1) Pause Remark 60M->60M(128M) 3.000ms
[3.000s][info][gc] GC(1) Pause Remark 60M->60M(128M) 4.000ms
[4.000s][info][gc] GC(1) Pause Cleanup 60M->60M(128M) 1.000ms
[5.000s][info][gc] GC(2) Pause Young (Concurrent Start) (G1 Evacuation Pause) 100M->50M(128M) 5.000ms
[6.000s][info][gc] GC(3) Pause Remark 60M->60M(128M) 900.000ms
)");
  EXPECT_THAT(on_file("gc.log"), HasSubstr("The remark of cycle 2 took 900 ms"));
}

TEST_F(LogAdvice, SendsNobodyToFitALogThatHasTooLittleDetail) {
  EXPECT_THAT(on_file(g1_log("eventful21-totals")),
              AllOf(HasSubstr("too little detail"), Not(HasSubstr("--scenario"))));
  EXPECT_THAT(on_file(g1_log("eventful21")), HasSubstr("--scenario"));
}

TEST_F(LogAdvice, GivesRulesInWords) {
  EXPECT_THAT(on_file(g1_log("eventful21-totals")),
              AllOf(HasSubstr("Only the cause is known: G1 Evacuation Pause"), Not(HasSubstr("stated_cause"))));
}

TEST_F(LogAdvice, NamesACollectionAsItsLogDoes) {
  write_file("gc.log", "[9.000s][info][gc] GC(7) Pause Full (System.gc()) 8M->1M(29M) 2.000ms\n");
  EXPECT_THAT(on_file("gc.log"), HasSubstr("See --gc 1, the log's GC(7)."));
  EXPECT_THAT(explained({"--gc", "1"}), HasSubstr(", the log's GC(7), was full"));
}

TEST_F(LogAdvice, ListsNothingAsARemedyThatWouldHaveChangedNothing) {
  on("leak17");
  for (const std::string& gc : column_of("out/collections.csv", "gc"))
    EXPECT_THAT(explained({"--gc", gc}), Not(ContainsRegex("\\* No \\w+ from")));
}

TEST_F(LogAdvice, ALogOrASearchGivenAsResultsIsToldWhatToRunFirst) {
  write_file("logs/gc.log", "");
  write_file("search/scenario.json", "{}");
  write_file("search/manifest.json", R"({"format": "gcsim-tuning"})");
  write_file("unfinished/manifest.json", R"({"format": "gcsim-tuning"})");
  for (const char* const command : {"explain", "report"}) {
    EXPECT_THAT(run_gcsim({command, "logs/gc.log"}).err, HasSubstr("`gcsim log logs/gc.log -o DIR`"));
    EXPECT_THAT(run_gcsim({command, "logs"}).err, HasSubstr("`gcsim log logs -o DIR`"));
    EXPECT_THAT(run_gcsim({command, "search"}).err, HasSubstr("`gcsim run search/scenario.json -o both`"));
    EXPECT_THAT(run_gcsim({command, "unfinished"}).err, HasSubstr("is not finished"));
  }
}

TEST_F(LogAdvice, ResultsAreNotReadAsALog) {
  on("leak17");
  EXPECT_THAT(run_gcsim({"log", "out"}).err, HasSubstr("holds gcsim's results"));
}

}  // namespace
}  // namespace gcsim
