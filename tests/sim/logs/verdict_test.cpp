// What `gcsim log` makes of logs. Those in judged/ are from real JVMs; record.sh there has their options.

#include <algorithm>
#include <filesystem>
#include <map>

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "sim/logs/infer_setup.h"
#include "sim/logs/read_logs.h"
#include "sim/system/byte_reader.h"
#include "tests/sim/studies/study_testing.h"
#include "tests/support/csv_table.h"

namespace gcsim {
namespace {

using Strings = std::vector<std::string>;
using Reasons = std::map<std::string, std::size_t>;
using ::testing::Contains;
using ::testing::Each;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::IsSupersetOf;
using ::testing::Key;
using ::testing::Not;
using ::testing::Pair;

constexpr std::array kJdks{8, 11, 17, 21, 25};

std::string recorded_text(const std::string& name) {
  ByteReader bytes(source_path("tests/sim/logs/judged/" + name + ".log.zst"));
  std::string text;
  for (bool more = true; more; bytes.consume(bytes.window().size())) {
    more = bytes.grow();
    text += bytes.window();
  }
  return text;
}

std::string recorded_text(std::string_view collector, int jdk, std::string_view trouble) {
  return recorded_text(fmt::format("{}{}-{}", collector, jdk, trouble));
}

std::string replaced(std::string text, std::string_view part, std::string_view by) {
  return text.replace(text.find(part), part.size(), by);
}

// Where the line begins that holds `part` for the `nth` time.
std::size_t line_with(const std::string& text, std::string_view part, int nth = 1) {
  std::size_t place = text.find(part);
  while (--nth > 0) place = text.find(part, place + 1);
  EXPECT_NE(place, std::string::npos) << part;
  return text.rfind('\n', place) + 1;
}

std::size_t count_of(const std::string& text, std::string_view part) {
  std::size_t count = 0;
  for (std::size_t place = text.find(part); place != std::string::npos; place = text.find(part, place + 1)) ++count;
  return count;
}

class Verdicts : public ::testing::Test {
 protected:
  // Returns all that it printed, on one line.
  static std::string log(const std::string& text, Strings options = {}) {
    write_file("gc.log", text);
    options.insert(options.begin(), {"log", "gc.log", "--overwrite", "-o", "out"});
    const CommandResult result = succeed(options);
    std::string printed = result.out + result.err;
    std::ranges::replace(printed, '\n', ' ');
    return printed;
  }

  static std::string cell(std::string_view column) { return column_of("out/runs.csv", column).at(0); }
  static Strings cells(std::string_view column) { return column_of("out/collections.csv", column); }
  static std::string manifest() { return read_file("out/manifest.json"); }

  static Reasons reasons_of_full() {
    Reasons reasons;
    const CsvTable collections("out/collections.csv");
    for (const CsvRow& row : collections.rows()) {
      if (row.text("kind") == "full") ++reasons[std::string(row.text("reason"))];
    }
    return reasons;
  }

  // How often the open loop at the JVM's own weight decides otherwise than the JVM did.
  static std::uint64_t differences_at_own_weight() {
    const CsvTable scores("out/open_loop.csv");
    for (const CsvRow& row : scores.rows()) {
      if (row.text("weight") != cell("promotion_weight")) continue;
      return row.whole("needless_refusals") + row.whole("missed_refusals") + row.whole("needless_ergonomics") +
             row.whole("missed_ergonomics");
    }
    ADD_FAILURE() << "no row for the JVM's weight";
    return 0;
  }

  static LoggedSetup setup(const std::string& text, const Strings& options = {}) {
    write_file("gc.log", text);
    return setup_of(read_logs(Strings{"gc.log"}).runs.at(0), options);
  }

  // The gc.log of a simulation, whose own tables are in run/.
  static std::string simulated(const std::string& scenario) {
    write_file("s.json", scenario);
    succeed({"run", "s.json", "--overwrite", "-o", "run"});
    return read_file("run/gc.log");
  }

 private:
  Workspace workspace_;
};

TEST_F(Verdicts, EachJdksOwnRulesGiveEveryDecisionThatItsJvmMade) {
  for (const int jdk : kJdks) {
    for (const char* const collector : {"serial", "parallel"}) {
      for (const char* const trouble : {"burst", "grows", "soft", "leak"}) {
        SCOPED_TRACE(fmt::format("{} {} {}", collector, jdk, trouble));
        log(recorded_text(collector, jdk, trouble));
        EXPECT_EQ(cell("rules_jdk"), std::to_string(jdk));
        EXPECT_EQ(cell("jdk"), jdk == 11 ? "" : std::to_string(jdk));
        EXPECT_EQ(cell("unexplained_full_collections"), "0");
        EXPECT_EQ(differences_at_own_weight(), 0U);
      }
    }
  }
}

TEST_F(Verdicts, TheReplayGivesTheAveragesThatSerialPrinted) {
  for (const char* const name :
       {"serial11-burst", "serial17-burst", "serial21-burst", "serial25-burst", "serial25-calls"}) {
    const std::string text = recorded_text(name);
    const std::string printed = log(text);
    const auto attempts =
        std::ranges::count_if(cells("refused"), [](const std::string& each) { return !each.empty(); });
    EXPECT_THAT(printed, HasSubstr(fmt::format("gives {0} of the {0} padded averages", attempts - 1))) << name;
    EXPECT_THAT(log(text, {"-XX:AdaptiveSizePolicyWeight=50"}),
                Not(HasSubstr(fmt::format("gives {} of", attempts - 1))));
  }
}

TEST_F(Verdicts, TheOpenLoopTakesJdk25sSamplesOfRequestedCollectionsToo) {
  log(recorded_text("serial25-calls"));
  const CsvTable averages("out/averages.csv");
  const Strings replayed = cells("padded_avg_promoted_bytes");
  for (const CsvRow& row : averages.rows()) {
    if (row.text("weight") != "10") continue;
    EXPECT_EQ(row.text("gcstats_padded_avg_bytes"), replayed.at(row.whole("gc") - 1));
  }
}

TEST_F(Verdicts, ALongLogKeepsEveryWeightsScoreAndSaysThatItsAveragesAreLeftOut) {
  std::string text;
  for (int second = 1; second <= 20'000; ++second) {
    text += fmt::format(
        "{0}.000: [GC (Allocation Failure) {0}.000: [DefNew: 1024K->0K(1152K), 0.0010000 secs] {1}K->{2}K(99000K), "
        "0.0010000 secs]\n",
        second, 1024 + 4 * (second - 1), 4 * second);
  }
  EXPECT_THAT(log(text, {"--weights", "0-100"}), HasSubstr("averages.csv is left out"));
  EXPECT_FALSE(std::filesystem::exists("out/averages.csv"));
  EXPECT_EQ(CsvTable("out/open_loop.csv").rows().size(), 101);
  EXPECT_EQ(run_gcsim({"report", "out"}).status, 0);
  EXPECT_TRUE(std::filesystem::exists("out/figures/averages.gp"));
}

TEST_F(Verdicts, Jdk25sRefusalsAreFoundThoughItLogsNone) {
  const std::string text = recorded_text("serial25-burst");
  const std::size_t refusals = count_of(text, "is not safe");
  ASSERT_GE(refusals, 10U);
  EXPECT_THAT(log(text), HasSubstr(fmt::format(" {} were refused", refusals)));
  EXPECT_THAT(reasons_of_full(), ElementsAre(Pair("promotion_unsafe", refusals)));

  log(recorded_text("parallel25-burst"));
  EXPECT_THAT(reasons_of_full(), ElementsAre(Key("scavenge_skipped")));
  EXPECT_EQ(cell("locked_in"), "1");
}

TEST_F(Verdicts, AnOldGenerationThatGrowsIsNamedEachTime) {
  for (const int jdk : {8, 11, 17, 21}) {
    log(recorded_text("serial", jdk, "grows"));
    EXPECT_THAT(reasons_of_full(), ElementsAre(Key("old_grew"))) << jdk;
  }
}

// gc=trace has the JVM's own reasons, which gcsim does not read.
TEST_F(Verdicts, ABriefYoungCollectionForALargeObjectIsNeitherARefusalNorGrowth) {
  for (const int jdk : {11, 17, 21}) {
    const std::string text = recorded_text("serial", jdk, "large");
    ASSERT_EQ(count_of(text, "is not safe"), 0U);
    EXPECT_THAT(log(text, {"--weights", "10"}), HasSubstr(" 0 were refused")) << jdk;
    Reasons reasons = reasons_of_full();
    EXPECT_THAT(reasons, ElementsAre(Key("old_grew"), Key("request_unsettled"))) << jdk;
    // JDK 11 does not log the capacity before a collection, which leaves room for a mistake.
    const auto by_jvm = static_cast<double>(count_of(text, "because should_allocate"));
    EXPECT_NEAR(static_cast<double>(reasons["request_unsettled"]), by_jvm, jdk == 11 ? 1 : 0) << jdk;
  }
}

TEST_F(Verdicts, ParallelsRoomIncludesWhatALargeObjectMadeTheOldGenerationGrowBy) {
  for (const int jdk : {11, 17}) {
    log(recorded_text("parallel", jdk, "large"));
    EXPECT_EQ(differences_at_own_weight(), 0U) << jdk;
  }
}

TEST_F(Verdicts, ASkipThatTheReplayMissesByTheLogsRoundingIsStillTheAverages) {
  const std::string text = recorded_text("parallel17-large");
  log(text);
  const Strings kinds = cells("kind");
  const auto first = static_cast<std::size_t>(std::ranges::find(kinds, "full") - kinds.begin());
  const std::uint64_t used = std::stoull(cells("old_before_bytes").at(first)) / 1024;
  const std::uint64_t average = std::stoull(cells("padded_avg_promoted_bytes").at(first - 1)) / 1024;
  const auto reason_with_spare = [&](std::uint64_t kilobytes) {
    const std::string start = fmt::format("GC({}) ParOldGen: {}K(", first, used);
    const std::size_t capacity = text.find(start) + start.size();
    log(text.substr(0, capacity) + std::to_string(used + average + kilobytes) + text.substr(text.find('K', capacity)));
    return cells("reason").at(first);
  };
  EXPECT_EQ(reason_with_spare(2), "scavenge_skipped");
  EXPECT_EQ(reason_with_spare(20), "unexplained");
}

TEST_F(Verdicts, PromotionsThatRoundToNothingExplainTheRefusalsThatTheyCaused) {
  // The first promotions are alike, so the deviation is small until the tiny ones come.
  log(simulated(R"({"jdk": 17, "flags": "-XX:+UseSerialGC -Xms24m -Xmx24m -Xmn4m -XX:MaxTenuringThreshold=0",
    "workload": {"size": "2k", "phases": [
      {"allocate": "154m", "objects": {"share": "12.8%", "lifetime": "forever"}},
      {"allocate": "40m", "objects": {"size": 16, "share": "0.005%", "lifetime": "forever"}}]}})"));
  ASSERT_THAT(cells("reason_operands"), Contains(testing::MatchesRegex("old_available_bytes=[0-9]+;young_used.*")));
  EXPECT_EQ(cells("reason"), column_of("run/collections.csv", "reason"));
}

TEST_F(Verdicts, InALogOfTotalsAYoungCollectionOfSerialThatTookTimeRanThoughItFreedNothing) {
  const auto kinds_if_it_took = [](const std::string& time) {
    log("[0.004s][info][gc] Using Serial\n"
        "[0.411s][info][gc] GC(0) Pause Young (Allocation Failure) 15M->15M(17M) " +
        time +
        "\n"
        "[0.413s][info][gc] GC(1) Pause Full (Allocation Failure) 15M->15M(27M) 1.395ms\n");
    return cells("kind");
  };
  EXPECT_THAT(kinds_if_it_took("1.298ms"), ElementsAre("young", "full"));
  EXPECT_THAT(kinds_if_it_took("0.031ms"), ElementsAre("full"));
}

TEST_F(Verdicts, AnUpdateFromBeforeParallelChangedGetsTheOlderRules) {
  EXPECT_EQ(setup(replaced(recorded_text("parallel21-burst"), "Version: 21.0.10", "Version: 21.0.1")).rules->jdk, 11U);
  EXPECT_THAT(setup(recorded_text("parallel21-burst")).verdict_caveats, IsEmpty());
}

TEST_F(Verdicts, WhereTheVersionLeavesAChoiceTheCollectionsDecideAndACaveatSaysSo) {
  for (const int jdk : {17, 21}) {
    const std::string text = recorded_text("parallel", jdk, "grows");
    const std::size_t version = line_with(text, "Version: ");
    log(text.substr(0, version) + "[0.001s][info][gc,init] Version: 17.0.15+6 (release)" +
        text.substr(text.find('\n', version)));
    EXPECT_EQ(cell("rules_jdk"), std::to_string(jdk));
    EXPECT_THAT(manifest(), HasSubstr("updates and vendors differ"));
  }
  for (const int jdk : {21, 25}) {
    const std::string text = recorded_text("serial", jdk, "burst");
    log(text.substr(line_with(text, "GC(0)")));
    EXPECT_EQ(cell("jdk"), "");
    EXPECT_EQ(cell("rules_jdk"), std::to_string(jdk));
    EXPECT_THAT(manifest(), HasSubstr("does not name its JDK"));
  }
  log(replaced(recorded_text("serial17-burst"), "Version: 17", "Version: 19"));
  EXPECT_THAT(manifest(), HasSubstr("is of JDK 19, whose rules gcsim has not been checked against"));
}

TEST_F(Verdicts, AJdkAfterThoseThatAreKnownGetsTheLastOnesRulesAndACaveat) {
  log(replaced(recorded_text("parallel25-burst"), "Version: 25", "Version: 27"));
  EXPECT_EQ(cell("jdk"), "27");
  EXPECT_EQ(cell("rules_jdk"), "25");
  EXPECT_THAT(manifest(), HasSubstr("is of JDK 27, whose rules gcsim has not been checked against"));
}

TEST_F(Verdicts, TheProfileIsThatOfTheLogsJdkEvenWhereOnlyItsCollectionsTellWhich) {
  for (const unsigned jdk : {8U, 11U, 17U, 21U, 25U}) {
    EXPECT_EQ(setup(recorded_text(fmt::format("serial{}-burst", jdk))).setup.jdk.version, jdk);
  }
  for (const unsigned jdk : {21U, 25U}) {
    const std::string text = recorded_text(fmt::format("serial{}-burst", jdk));
    EXPECT_EQ(setup(text.substr(line_with(text, "GC(0)"))).setup.jdk.version, jdk);
  }
}

TEST_F(Verdicts, AYoungCollectionOfAnEmptyEdenIsNoRefusal) {
  const std::string text = recorded_text("serial25-huge");
  log(text.substr(0, line_with(text, "GC(1) Pause Young")) +
      "[9.000s][info][gc,start] GC(1) Pause Young (Allocation Failure)\n"
      "[9.000s][info][gc,heap] GC(1) DefNew: 44K(9216K)->44K(9216K) Eden: 0K(8192K)->0K(8192K) From: "
      "44K(1024K)->44K(1024K)\n"
      "[9.000s][info][gc,heap] GC(1) Tenured: 1156K(20480K)->1156K(20480K)\n"
      "[9.000s][info][gc] GC(1) Pause Young (Allocation Failure) 1M->1M(29M) 0.101ms\n");
  EXPECT_THAT(cells("kind"), ElementsAre("young", "young"));
}

TEST_F(Verdicts, TheLogShowsTheLayoutOfObjects) {
  const auto layout = [](const std::string& name) { return setup(recorded_text(name)).setup.layout; };
  for (const int jdk : kJdks) EXPECT_EQ(layout(fmt::format("serial{}-burst", jdk)).slot, Bytes{4}) << jdk;
  EXPECT_EQ(layout("serial11-wide").slot, Bytes{8});
  EXPECT_EQ(layout("serial21-wide").slot, Bytes{8});
  EXPECT_EQ(layout("serial21-wide").instance_header, Bytes{12});
  EXPECT_EQ(layout("serial25-burst").instance_header, Bytes{12});
  EXPECT_EQ(layout("serial25-compact").instance_header, Bytes{8});
}

TEST_F(Verdicts, TheHeaderGivesTheHeapsLimitsAndTheProcessors) {
  const LoggedSetup by_default = setup(recorded_text("serial17-default"));
  EXPECT_EQ(by_default.setup.geometry.old.max, 100 * kMiB);
  EXPECT_EQ(by_default.setup.machine.processors, 3U);
  EXPECT_THAT(by_default.options, Contains("-Xmx150m"));
  // No header says that these had -Xmn10m.
  for (const int jdk : {11, 17, 21, 25}) {
    for (const char* const collector : {"serial", "parallel"}) {
      EXPECT_EQ(setup(recorded_text(collector, jdk, "grows")).setup.geometry.old.max, 110 * kMiB) << collector << jdk;
    }
  }
}

TEST_F(Verdicts, FlagsThatTheModelLacksAreNamedAndStopNothing) {
  const LoggedSetup later = setup(recorded_text("serial25-burst"),
                                  {"-XX:+UseAFlagOfTomorrow", "-XX:MaxTenuringThreshold=16", "-XX:PromotedPadding=2"});
  EXPECT_THAT(later.caveats, ElementsAre(HasSubstr("-XX:+UseAFlagOfTomorrow")));
  EXPECT_EQ(later.setup.flags.promoted_padding, 2U);
  EXPECT_TRUE(later.request.gives(&Flags::promoted_padding));
  EXPECT_TRUE(later.request.gives(&Flags::use_serial_gc));
  EXPECT_TRUE(later.request.warnings.empty());

  const LoggedSetup wide =
      setup(replaced(recorded_text("serial8-burst"), "+UseCompressedOops", "ObjectAlignmentInBytes=16"));
  EXPECT_THAT(wide.caveats, ElementsAre(HasSubstr("-XX:ObjectAlignmentInBytes=16")));
  EXPECT_EQ(run_gcsim({"log", "gc.log", "-XX:PromotedPading=2"}).status, 2);
}

TEST_F(Verdicts, TheOutcomeSaysWhetherTheHeapRanOut) {
  for (const int jdk : kJdks) {
    for (const char* const collector : {"serial", "parallel"}) {
      for (const std::string trouble : {"leak", "huge", "soft"}) {
        SCOPED_TRACE(fmt::format("{} {} {}", collector, jdk, trouble));
        log(recorded_text(collector, jdk, trouble));
        EXPECT_THAT(reasons_of_full(), Contains(Key("last_ditch")));
        EXPECT_EQ(cell("outcome"), trouble == "soft" ? "completed" : "out_of_memory");
      }
    }
  }
}

TEST_F(Verdicts, ParallelRanOutThoughItsSurvivorSpacesKeptChanging) {
  log(recorded_text("parallel25-crumbs"));
  EXPECT_EQ(cell("outcome"), "out_of_memory");
  EXPECT_THAT(manifest(), Not(HasSubstr("overhead limit")));
}

TEST_F(Verdicts, WhatAProgramLetsGoOfAfterItsErrorIsNotTakenForSoftReferences) {
  log(recorded_text("serial17-crumbs"));
  const std::string advice = run_gcsim({"explain", "out"}).out;
  EXPECT_THAT(advice, HasSubstr("leak"));
  EXPECT_THAT(advice, Not(HasSubstr("Soft references fill")));
}

TEST_F(Verdicts, AnOutOfMemoryErrorThatTheOutcomeCannotShowIsACaveat) {
  log(recorded_text("parallel8-crumbs"));
  EXPECT_THAT(manifest(), HasSubstr("GC overhead limit exceeded"));
  log(recorded_text("parallel17-classes"));
  EXPECT_THAT(manifest(), HasSubstr("out of memory for class metadata"));
  log(recorded_text("parallel8-burst"));
  EXPECT_THAT(manifest(), Not(HasSubstr("out of memory")));
}

TEST_F(Verdicts, AnObjectLargerThanEdenExplainsEvenTheFirstFullCollection) {
  for (const std::string collector : {"-XX:+UseSerialGC", "-XX:+UseConcMarkSweepGC"}) {
    log(simulated(R"({"flags": "-Xms8m -Xmx48m -Xmn2m )" + collector + R"(", "workload": {"size": "2k", "phases": [
      {"allocate": "400k"}, {"allocate": "7m", "objects": {"size": "7m"}}, {"allocate": "8m"}]}})"));
    EXPECT_THAT(reasons_of_full(), ElementsAre(Pair("request_unsettled", 1))) << collector;
    EXPECT_THAT(column_of("run/collections.csv", "reason"), Contains("request_unsettled")) << collector;
  }
}

TEST_F(Verdicts, ACycleThatBeginsLongAfterItsNumberIsOfTheSameJvm) {
  const std::string text = recorded_text("concmarksweep11-crumbs");
  log(text);
  EXPECT_THAT(column_of("out/runs.csv", "full_collections"),
              ElementsAre(std::to_string(count_of(text, "Pause Full") / 2)));
}

TEST_F(Verdicts, AClassHistogramIsNoStrangeLine) {
  EXPECT_THAT(log(recorded_text("parallel8-histogram")), Not(HasSubstr("Caveat")));
}

TEST_F(Verdicts, CollectionsThatAreMissingInsideAFileOfJdk8AreAGap) {
  for (const std::string collector : {"Serial", "Parallel", "ConcMarkSweep"}) {
    const auto log_of = [&](const std::string& middle) {
      const std::string steady =
          R"({"allocate": "30m", "duration": "10s", "objects": {"share": "15%", "lifetime": "forever"}})";
      return simulated(fmt::format(R"({{"flags": "-Xms64m -Xmx64m -Xmn3m -XX:-UseAdaptiveSizePolicy -XX:+Use{0}GC",
                                      "workload": {{"size": "2k", "phases": [{1}{2}{1}]}}}})",
                                   collector, steady, middle));
    };
    const std::string text = log_of(",");
    EXPECT_THAT(log(text), Not(HasSubstr("gap"))) << collector;
    EXPECT_THAT(log(text.substr(0, line_with(text, "[GC ", 8)) + text.substr(line_with(text, "[GC ", 12))),
                HasSubstr("1 gap"))
        << collector;
    const std::string idle_and_large =
        log_of(R"(, {"allocate": "20k", "duration": "5s"}, {"allocate": "9m", "objects": {"size": "9m"}},)");
    EXPECT_THAT(log(idle_and_large), Not(HasSubstr("gap"))) << collector;
  }
}

TEST_F(Verdicts, ALogOfWhichOnlyTheFullCollectionsWereKeptHasGaps) {
  const std::string text =
      simulated(R"({"flags": "-XX:+UseParallelGC -XX:-UseAdaptiveSizePolicy -Xms16m -Xmx16m -Xmn4m",
    "workload": {"size": "2k", "allocate": "200m", "objects": {"share": "30%", "lifetime": "12m"}}})");
  const auto line = [&](int nth) {
    const std::size_t start = line_with(text, "[Full GC", nth);
    return text.substr(start, text.find('\n', start) + 1 - start);
  };
  EXPECT_THAT(log(line(1) + line(2) + line(3)), HasSubstr("2 gaps"));
}

TEST_F(Verdicts, ALogThatNamesNoJdkIsOfThoseThatItsLinesAllow) {
  EXPECT_THAT(log(recorded_text("serial11-burst")), HasSubstr("Read from a log of JDK 9 to 13."));
  EXPECT_THAT(run_gcsim({"explain", "out"}).out, HasSubstr("Read from a log of JDK 9 to 13."));
}

TEST_F(Verdicts, ALogThatEndsAtALastDitchRanOutUnlessThatFreedMuch) {
  log(simulated(R"({"flags": "-XX:+UseSerialGC -Xms16m -Xmx16m -Xmn5m", "workload": {"size": "2k", "phases": [
    {"allocate": "9m", "objects": {"share": "10%", "lifetime": "12m"}},
    {"allocate": "30m", "objects": {"size": "1500k", "lifetime": "forever"}}]}})"));
  ASSERT_THAT(column_of("run/runs.csv", "outcome"), ElementsAre("out_of_memory"));
  EXPECT_EQ(cell("outcome"), "out_of_memory");

  const std::string soft = recorded_text("serial8-soft");
  log(soft.substr(0, soft.find('\n', line_with(soft, "[Full GC", 2))));
  EXPECT_EQ(cells("reason").back(), "last_ditch");
  EXPECT_EQ(cell("outcome"), "completed");
}

TEST_F(Verdicts, TheAverageIsNotAskedAfterTheScavengeThatPrecedesARequestedFullCollection) {
  log(recorded_text("../recorded/parallel8-adaptive"));
  EXPECT_THAT(cells("reason"), testing::Contains("before_full"));
  EXPECT_EQ(differences_at_own_weight(), 0U);
}

TEST_F(Verdicts, Jdk7NamesNoCauseButItsSizesShowAFullHeapOrPermanentGeneration) {
  for (const char* const collector : {"serial", "parallel", "concmarksweep"}) {
    SCOPED_TRACE(collector);
    log(recorded_text(collector, 7, "classes"));
    EXPECT_THAT(reasons_of_full(), ElementsAre(Key("class_metadata_full")));
    EXPECT_EQ(differences_at_own_weight(), 0U);
    log(recorded_text(collector, 7, "leak"));
    EXPECT_EQ(cell("outcome"), "out_of_memory");
    log(recorded_text(collector, 7, "calls"));
    EXPECT_THAT(reasons_of_full(), ElementsAre(Pair("unexplained", 3)));
  }
}

TEST_F(Verdicts, ALogThatBeginsInALockInShowsItButNoAverage) {
  for (const char* const name : {"serial21-burst", "parallel11-burst", "parallel25-burst"}) {
    SCOPED_TRACE(name);
    const std::string text = recorded_text(name);
    log(text.substr(line_with(text, "GC(17) Pause")));
    EXPECT_EQ(cell("unexplained_full_collections"), "0");
    EXPECT_EQ(cell("locked_in"), "1");
    EXPECT_EQ(cell("lock_in_avg_promoted_bytes"), "");
    EXPECT_THAT(cells("padded_avg_promoted_bytes"), Each(""));
    EXPECT_THAT(cells("reason_operands"), Each(Not(HasSubstr("padded"))));
    EXPECT_THAT(column_of("out/open_loop.csv", "weight"), IsEmpty());
    EXPECT_THAT(manifest(), HasSubstr("begins after the JVM did"));
  }
}

TEST_F(Verdicts, AGapThatHidesTheBurstLeavesTheLockInAndCountsAsNoTime) {
  const std::string text = recorded_text("parallel17-burst");
  log(text.substr(0, line_with(text, "GC(5) Pause")) + text.substr(line_with(text, "GC(20) Pause")));
  EXPECT_EQ(cell("unexplained_full_collections"), "0");
  EXPECT_EQ(cell("lock_in_gc"), "6");
  EXPECT_THAT(column_of("out/open_loop.csv", "weight"), IsEmpty());
  const double whole_share = 100 * std::stod(cell("pause_total_ns")) / std::stod(cell("elapsed_ns"));
  EXPECT_GT(std::stod(cell("gc_percent")), whole_share + 0.1);
}

TEST_F(Verdicts, ARefusalThatAWholeLogsAverageDoesNotBearOutStaysUnexplained) {
  log(recorded_text("serial21-burst"), {"-XX:AdaptiveSizePolicyWeight=1", "-XX:PromotedPadding=0"});
  EXPECT_THAT(reasons_of_full(), Contains(Key("unexplained")));
}

TEST_F(Verdicts, NoWindowIsLongerThanWhatALateLogShows) {
  const std::string text = simulated(R"({"flags": "-XX:+UseSerialGC -Xms8m -Xmx8m", "workload": {"size": "4k",
    "phases": [{"allocate": "40m", "duration": "20s", "objects": {"share": "8%", "lifetime": "forever"}}]}})");
  log(text);
  EXPECT_NE(cell("mmu_10s_percent"), "");
  log(text.substr(line_with(text, "[GC ", static_cast<int>(count_of(text, "[GC ")) - 3)));
  EXPECT_NE(cell("mmu_1s_percent"), "");
  EXPECT_EQ(cell("mmu_10s_percent") + cell("bmu_10s_percent"), "");
}

TEST_F(Verdicts, ObjectsThatParallelPutsStraightInTheOldGenerationKeepItsSamplesFromBeingZero) {
  const std::string text = simulated(R"({"flags": ["-XX:+UseParallelGC", "-XX:-UseAdaptiveSizePolicy", "-Xms16m",
      "-Xmx16m", "-Xmn4m", "-XX:ParallelGCThreads=1", "-XX:AdaptiveSizePolicyWeight=90", "-XX:PromotedPadding=30"],
    "workload": {"size": "4k", "phases": [
      {"allocate": "5m"}, {"allocate": "2m", "objects": {"size": "2m", "lifetime": "forever"}},
      {"allocate": "24m", "objects": {"share": "25%", "lifetime": "forever"}}, {"allocate": "60m"}]}})");
  log(text, {"-XX:AdaptiveSizePolicyWeight=90", "-XX:PromotedPadding=30"});
  EXPECT_EQ(cells("reason"), column_of("run/collections.csv", "reason"));
  EXPECT_EQ(differences_at_own_weight(), 0U);
}

TEST_F(Verdicts, ALogOfTotalsGetsNoSizesAndNoVerdict) {
  succeed({"log", source_path("tests/sim/logs/recorded/parallel21-totals.log.zst"), "-o", "out"});
  EXPECT_THAT(reasons_of_full(), IsSupersetOf({Key("system_gc"), Key("unjudged")}));
  EXPECT_THAT(reasons_of_full(), Not(Contains(Key("unexplained"))));
  EXPECT_THAT(cells("heap_before_bytes"), Each(Not("")));
  for (const char* const column : {"old_before_bytes", "promoted_bytes", "avg_promoted_bytes", "refused"}) {
    EXPECT_THAT(cells(column), Each("")) << column;
  }
  for (const char* const column : {"promoted_bytes", "allocated_bytes", "locked_in", "max_old_bytes", "rules_jdk"}) {
    EXPECT_EQ(cell(column), "") << column;
  }
}

TEST_F(Verdicts, ALogOfCyclesAloneGivesItsPauses) {
  const std::string text = recorded_text("concmarksweep7-leak");
  const std::size_t mark = line_with(text, "CMS-initial-mark");
  log(text.substr(mark, text.find('\n', mark) - mark));
  EXPECT_EQ(cell("cms_cycles"), "1");
  EXPECT_EQ(cell("pause_max_ns"), cell("initial_mark_pause_max_ns"));
  EXPECT_EQ(cell("promoted_bytes") + cell("locked_in"), "");
}

TEST_F(Verdicts, TheScavengeBeforeARemarkIsNoSample) {
  const std::string flags = "-XX:+UseConcMarkSweepGC -XX:+CMSScavengeBeforeRemark -Xms12m -Xmx12m -Xmn2m";
  log(simulated(fmt::format(R"({{"flags": "{}", "workload": {{"size": "2k", "phases": [
    {{"allocate": "60m", "duration": "20s", "objects": {{"share": "30%", "lifetime": {{"mean": "20m"}}}}}}]}}}})",
                            flags)));
  ASSERT_THAT(cells("reason"), Contains("before_remark"));
  const auto which_are_empty = [](const Strings& samples) {
    std::string marks;
    for (const std::string& each : samples) marks += each.empty() ? '-' : 's';
    return marks;
  };
  EXPECT_EQ(which_are_empty(cells("promotion_sample_bytes")),
            which_are_empty(column_of("run/collections.csv", "promotion_sample_bytes")));
  EXPECT_EQ(cells("compacted"), column_of("run/collections.csv", "compacted"));
}

TEST_F(Verdicts, ASimulationNamesItsJdkOnceEvenIfThatIsAnAxis) {
  write_file("s.json",
             R"({"flags": "-Xmx8m", "sweep": {"jdk": [7, 8]}, "workload": {"phases": [{"allocate": "8m"}]}})");
  succeed({"run", "s.json", "-o", "out"});
  EXPECT_THAT(column_of("out/runs.csv", "jdk"), ElementsAre("7", "8"));
  const CsvTable runs("out/runs.csv");
  EXPECT_EQ(std::ranges::count(runs.columns(), "jdk"), 1);
  EXPECT_EQ(cell("pause_max_ns"), cell("young_pause_max_ns"));
}

}  // namespace
}  // namespace gcsim
