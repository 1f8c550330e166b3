#include <algorithm>
#include <filesystem>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "sim/logs/read_logs.h"
#include "tests/sim/cli/run_gcsim.h"
#include "tests/support/csv_table.h"
#include "tests/support/workspace.h"

namespace gcsim {
namespace {

using namespace std::chrono_literals;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

// One word for each collection, with the kilobytes that a young one promoted.
std::string story_of(const LoggedRun& run) {
  std::vector<std::string> words;
  for (const LoggedCollection& each : run.collections) {
    words.push_back(each.is_young()
                        ? fmt::format("{}:{}", each.promotion_failed ? "failed" : "young", each.promoted() / kKiB)
                    : each.young_step == YoungStep::refused ? "refused"
                                                            : "full");
  }
  return fmt::to_string(fmt::join(words, " "));
}

std::string young_entry(std::string_view stamp, int old_before, int promoted) {
  return fmt::format(
      "{0}: [GC (Allocation Failure) {0}: [DefNew: 9216K->1024K(9216K), 0.0031426 secs] {1}K->{2}K(31744K), "
      "0.0032003 secs] [Times: user=0.01 sys=0.00, real=0.00 secs] \n",
      stamp, 9216 + old_before, 1024 + old_before + promoted);
}

std::string refused_entry(std::string_view stamp, int old_before) {
  return fmt::format(
      "{0}: [GC (Allocation Failure) {0}: [DefNew: 9216K->9216K(9216K), 0.0000121 secs]{0}: [Tenured: "
      "{1}K->9000K(22528K), 0.0133544 secs] {2}K->9000K(31744K), [Metaspace: 2750K->2750K(1056768K)], 0.0134019 "
      "secs]\n",
      stamp, old_before, old_before + 9216);
}

class GcLogs : public ::testing::Test {
 protected:
  static Logs read(std::string_view text) {
    write_file("gc.log", text);
    return read_logs(std::vector<std::string>{"gc.log"});
  }

  static std::string story(std::string_view text) {
    const Logs logs = read(text);
    EXPECT_THAT(logs.caveats, IsEmpty());
    EXPECT_EQ(logs.runs.size(), 1U);
    return story_of(logs.runs.front());
  }

  static CommandResult log(std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), {"log", "--no-report", "--overwrite", "-o", "out"});
    return run_gcsim(arguments);
  }

  static std::vector<std::string> column(const std::filesystem::path& file, std::string_view name) {
    const CsvTable table(file);
    std::vector<std::string> cells;
    for (const CsvRow& row : table.rows()) cells.emplace_back(row.text(name));
    return cells;
  }

 private:
  Workspace workspace_;
};

TEST_F(GcLogs, EntriesOfSeveralThreadsMayRunIntoEachOther) {
  const Logs logs = read(R"(0.150: [GC [1 CMS-initial-mark: 20000K(32768K)] 28129K(47552K), 0.0006810 secs]
0.184: [CMS-concurrent-mark: 0.002/0.003 secs]0.184: [GC0.184: [ParNew [Times: user=0.70 sys=0.00, real=0.00 secs]
: 14784K->1600K(14784K), 0.0042990 secs] 36229K->24501K(47552K), 0.0043210 secs] [Times: user=0.01 sys=0.00, real=0.00 secs]
0.300: [GC[YG occupancy: 8468 K (14784 K)]0.300: [GC0.300: [ParNew: 8468K->1000K(14784K), 0.001 secs] 31369K->24001K(47552K), 0.001 secs]
0.302: [Rescan (parallel) , 0.0022170 secs] [1 CMS-remark: 23001K(32768K)] 24001K(47552K), 0.0043640 secs]
0.692: [GC0.692: [ParNew (promotion failed): 14784K->14784K(14784K), 0.009 secs]0.701: [CMS0.702: [CMS-concurrent-sweep: 0.017/0.044 secs]
 (concurrent mode failure)[Unloading class A]
: 28173K->22332K(32768K), 0.072 secs] 37785K->22332K(47552K), [CMS Perm : 2753K->2753K(21248K)], 0.082 secs]
)");
  const LoggedRun& run = logs.runs.at(0);
  EXPECT_EQ(story_of(run), "young:1456 young:100 failed:5172 full");
  EXPECT_EQ(run.collections[0].cpu, 10ms);
  EXPECT_EQ(run.collections[1].cause, GcCause::cms_final_remark);
  EXPECT_TRUE(run.collections[3].concurrent_mode_failure);
  EXPECT_EQ(run.pauses.size(), 4U);
  EXPECT_EQ(run.cycles.at(0).remark, 4364us);
  EXPECT_EQ(run.cycles.at(0).outcome, CycleOutcome::concurrent_mode_failure);
}

TEST_F(GcLogs, AToolInterruptsACycle) {
  const Logs logs =
      read(R"(0.150: [GC (CMS Initial Mark) [1 CMS-initial-mark: 20000K(32768K)] 28129K(47552K), 0.0006810 secs]
0.200: [Full GC (Heap Inspection Initiated GC) 0.200: [CMS (concurrent mode interrupted): 20000K->10000K(32768K), 0.072 secs] 28500K->10000K(47552K), 0.082 secs]
)");
  EXPECT_EQ(logs.runs.at(0).cycles.at(0).outcome, CycleOutcome::interrupted);
}

TEST_F(GcLogs, HowAFileWasSavedOrGatheredMakesNoDifference) {
  const std::string_view sizes = "[PSYoungGen: 4096K->512K(4608K)] 4096K->928K(15872K)";
  for (const std::string& text : {
           fmt::format("0.147: [GC {}, 0.0079903 secs]\n", sizes),
           fmt::format("\xEF\xBB\xBF\r\n0,147: [GC (Allocation Failure) {}, 0,0079903 secs] \r\n", sizes),
           fmt::format("2016-04-14T22:30:09.108+0200: 0.147: #0: [GC\n{}, 0.0079903 secs]", sizes),
           fmt::format("Memory: 4k page, physical 16000000k\r0.147: [GC {}, 0.0079903 secs]\r", sizes),
           fmt::format("INFO | jvm 1 | 0.147: [GC {}, 0.0079903 secs]\nINFO | jvm 1 | \n", sizes),
           fmt::format("{}0.147: [GC {}, 0.0079903 secs]\n", std::string(3 << 20, '\0'), sizes),
       }) {
    EXPECT_EQ(story(text), "young:416");
    const LoggedCollection young = read(text).runs.at(0).collections.at(0);
    EXPECT_EQ(young.start, 147ms);
    EXPECT_EQ(young.length, 7990300ns);
  }
}

TEST_F(GcLogs, AScavengeThatIsRefusedOnItsOwnBelongsToTheFullCollectionAfterIt) {
  EXPECT_EQ(
      story(
          young_entry("1.0", 0, 9000) +
          R"(2.000: [GC (GCLocker Initiated GC) 2.000: [DefNew: 9000K->9000K(9216K), 0.0000120 secs] 18000K->18000K(31744K), 0.0000400 secs]
GC locker: Trying a full collection because scavenge failed
2.000: [Full GC (GCLocker Initiated GC) 2.000: [Tenured: 9000K->8000K(22528K), 0.0200000 secs] 18000K->8000K(31744K), 0.0200300 secs]
)"),
      "young:9000 refused");
}

TEST_F(GcLogs, TheLastEntryIsNotCountedWhileItLacksItsSizes) {
  const Logs logs = read(young_entry("1.0", 0, 5) + refused_entry("2.0", 5).substr(0, 60));
  EXPECT_EQ(story_of(logs.runs.at(0)), "young:5");
  EXPECT_THAT(logs.caveats, ElementsAre(HasSubstr("1 entry that is cut (gc.log:2)")));
}

TEST_F(GcLogs, RotatedPiecesAreJoinedInOrderAndARestartBeginsAnotherRun) {
  write_file("logs/gc.log.0", young_entry("30.000", 300, 30) + young_entry("0.500", 0, 77));
  write_file("logs/gc.log.1", young_entry("10.000", 0, 100));
  write_file("logs/gc.log.2", young_entry("20.000", 100, 200));
  const Logs logs = read_logs(std::vector<std::string>{"logs"});
  ASSERT_EQ(logs.runs.size(), 2U);
  EXPECT_EQ(story_of(logs.runs[0]), "young:77");
  EXPECT_EQ(story_of(logs.runs[1]), "young:100 young:200 young:30");
}

TEST_F(GcLogs, RunsAreNumberedInTheOrderGiven) {
  write_file("a.log", young_entry("1.000", 0, 100));
  write_file("b.log", young_entry("2.000", 0, 200));
  EXPECT_EQ(read_logs(std::vector<std::string>{"a.log", "b.log"}).runs.at(1).file, "b.log");
  EXPECT_EQ(read_logs(std::vector<std::string>{"b.log", "a.log"}).runs.at(1).file, "a.log");
}

TEST_F(GcLogs, EachDialectsAnnouncementNamesItsCollector) {
  for (const LogDialect& dialect : log_dialects()) {
    const Logs logs = read(fmt::format(
        "[0.004s][info][gc] {}\n[0.100s][info][gc] GC(0) Pause Young (Allocation Failure) 8M->1M(29M) 2.000ms\n",
        dialect.announcement));
    EXPECT_EQ(&logs.runs.at(0).dialect(), &dialect) << dialect.announcement;
  }
}

TEST(LogDialects, HaveVerdictsOnlyWhereTheModelHasAPolicyToReplay) {
  for (const LogDialect& dialect : log_dialects()) {
    const CollectorKind collector = dialect.collector.value();
    EXPECT_TRUE(dialect.verdicts == VerdictRules::none || collector->promotion_policy != nullptr) << collector->name;
  }
}

TEST_F(GcLogs, StrangeLinesAreCountedAndTheFirstFewShown) {
  EXPECT_THAT(read("a\n" + young_entry("1.0", 0, 5) + "b\x1b\nc\nd\n").caveats,
              ElementsAre(HasSubstr(
                  R"(4 lines that were not understood (gc.log:1 "a", gc.log:3 "b?", gc.log:4 "c" and 1 more))")));
}

TEST_F(GcLogs, WhatCannotBeReadIsRefusedWithTheCause) {
  for (const auto& [text, message] : std::vector<std::pair<std::string, std::string>>{
           {"x\n0.1: [Pause Init Mark, 0.01 ms]\n", "gc.log:2: this is a log of Shenandoah"},
           {"\xFF\xFE[", "UTF-16"},
           {"", "found no collection"},
           {"[0.004s][info][gc] Using Serial\n", "had not collected yet"},
           {"<verbosegc version=\"1\">\n", "a log of OpenJ9"},
           {"\n[GC [DefNew: 9K->1K(9K), 0.1 secs] 9K->1K(31K), 3000000000.0 secs]\n",
            "gc.log:2: expected collections that take at most 10 years"},
       }) {
    write_file("gc.log", text);
    const CommandResult result = log({"gc.log"});
    EXPECT_EQ(result.status, 2);
    EXPECT_THAT(result.err, HasSubstr(message));
    EXPECT_FALSE(std::filesystem::exists("out"));
  }
}

TEST_F(GcLogs, AFullCollectionIsPutDownToTheAverageOnlyIfItsFiguresAgree) {
  write_file("gc.log", young_entry("1.0", 0, 2000) + refused_entry("2.0", 21000) + refused_entry("3.0", 10000) +
                           "4.0: [Full GC (Metadata GC Threshold) 4.0: [Tenured: 9000K->9000K(22528K), 0.01 secs] "
                           "9500K->9000K(31744K), 0.01 secs]\n");
  EXPECT_THAT(log({"gc.log"}).out, HasSubstr("0 failed and 2 were refused"));
  EXPECT_THAT(column("out/collections.csv", "reason"),
              ElementsAre("eden_full", "promotion_unsafe", "unexplained", "stated_cause"));
  EXPECT_THAT(column("out/collections.csv", "copied_bytes"), ElementsAre("", "", "", ""));

  // With room to grow, the old generation was not short of any.
  log({"gc.log", "-Xms32m", "-Xmx64m", "-Xmn10m"});
  EXPECT_THAT(column("out/runs.csv", "unexplained_full_collections"), ElementsAre("2"));
}

TEST_F(GcLogs, WithoutAFullCollectionNothingIsSaidOfWeightsUnlessAsked) {
  write_file("gc.log", young_entry("100.0", 500, 5) + young_entry("101.0", 505, 5));
  const auto is_silent = ::testing::Not(::testing::ContainsRegex("[Ww]eight|average"));
  EXPECT_THAT(log({"gc.log"}).out, is_silent);
  EXPECT_THAT(run_gcsim({"explain", "out"}).out, is_silent);
  EXPECT_THAT(log({"gc.log", "--weights", "20"}).out, HasSubstr("Each weight is judged"));
}

TEST_F(GcLogs, DamageNeverDoesWorseThanARefusal) {
  const std::string sound = young_entry("1.0", 0, 2000) + refused_entry("2.0", 21000) + young_entry("3.0", 9000, 1);
  for (std::size_t place = 0; place < sound.size(); place += 23) {
    for (const std::string_view junk : {"", "99999999999999999999", "[GC ", "\n"}) {
      write_file("gc.log", std::string(sound).replace(place, 9, junk));
      EXPECT_EQ(log({"gc.log"}).status, 0) << place << junk;
    }
  }
}

class OwnLog : public GcLogs, public ::testing::WithParamInterface<const char*> {};

TEST_P(OwnLog, GivesBackTheRunsCollections) {
  write_file(
      "s.json",
      R"({"flags": "-Xms24m -Xmx24m -Xmn8m -XX:ParallelGCThreads=2 -XX:+PrintTLAB -XX:+PrintReferenceGC -XX:+PrintTenuringDistribution -XX:+PrintAdaptiveSizePolicy",
    "workload": {"size": "2k", "repeat": 2, "gc": true, "phases": [
      {"allocate": "60m", "objects": {"share": "15%", "lifetime": {"mean": "40m"}}},
      {"allocate": "12m", "objects": {"share": "70%", "lifetime": "10m"}}]}})");
  for (const std::string jdk : {"jdk=7", "jdk=8"}) {
    ASSERT_EQ(run_gcsim({"run", "s.json", GetParam(), "--set", jdk, "--no-report", "--overwrite", "-o", "run"}).status,
              0);
    EXPECT_EQ(log({"run/gc.log"}).err, "");
    const CsvTable simulated("run/collections.csv");
    const CsvTable logged("out/collections.csv");
    ASSERT_EQ(logged.rows().size(), simulated.rows().size());
    ASSERT_GT(logged.rows().size(), 20U);
    for (std::size_t i = 0; i < logged.rows().size(); ++i) {
      const auto difference = [&](auto... names) {
        return std::abs(
            (0.0 + ... + (logged.rows()[i].number(names).value_or(0) - simulated.rows()[i].number(names).value_or(0))));
      };
      SCOPED_TRACE(fmt::format("{}, collection {}", jdk, i + 1));
      EXPECT_EQ(logged.rows()[i].text("kind"), simulated.rows()[i].text("kind"));
      EXPECT_EQ(difference("promotion_failed") + difference("concurrent_mode_failure"), 0);
      EXPECT_LE(difference("start_ns"), 1e6);
      EXPECT_LE(difference("eden_before_bytes", "survivor_before_bytes"), 2048);
      EXPECT_LE(difference("eden_after_bytes", "survivor_after_bytes"), 2048);
      for (const char* const size : {"old_before_bytes", "old_after_bytes", "promoted_bytes"})
        EXPECT_LE(difference(size), 2048) << size;
    }
    EXPECT_EQ(column("out/pauses.csv", "kind"), column("run/pauses.csv", "kind"));
  }
}

INSTANTIATE_TEST_SUITE_P(Collectors, OwnLog,
                         ::testing::Values("-XX:+UseSerialGC", "-XX:+UseParallelGC", "-XX:+UseConcMarkSweepGC"));

TEST_F(GcLogs, ParallelsFullCollectionsAreSeparatePausesHoweverLittleIsAllocatedBetweenThem) {
  write_file("s.json",
             R"({"flags": "-XX:+UseParallelGC -XX:-UseAdaptiveSizePolicy -Xms8m -Xmx24m -Xmn4m -XX:PromotedPadding=40",
    "workload": {"size": "1k", "phases": [{"allocate": "3m", "objects": {"lifetime": "forever"}},
                                          {"allocate": "12m", "objects": {"share": "90%", "lifetime": "forever"}}]}})");
  for (const std::string jdk : {"jdk=7", "jdk=8"}) {
    ASSERT_EQ(run_gcsim({"run", "s.json", "--set", jdk, "--no-report", "--overwrite", "-o", "run"}).status, 0);
    const LoggedRun run = read_logs(std::vector<std::string>{"run/gc.log"}).runs.at(0);
    const auto close = [](const LoggedCollection& a, const LoggedCollection& b) {
      return !a.is_young() && back_to_back(&a, &b);
    };
    ASSERT_NE(std::ranges::adjacent_find(run.collections, close), run.collections.end()) << jdk;
    EXPECT_EQ(run.pauses.size(), column("run/pauses.csv", "kind").size()) << jdk;
  }
}

// Other people's logs, which may be absent. recorded_logs_test.cpp checks the same on logs of our own.
class SampleLogs : public GcLogs {
 protected:
  void SetUp() override {
    if (!std::filesystem::exists(path(""))) GTEST_SKIP() << path("") << " is not there";
  }

  static std::string path(const std::string& name) { return source_path("../shared/formats/samples/gc-logs/" + name); }
};

TEST_F(SampleLogs, GiveTheirCountsAndPromotedBytes) {
  struct Counts {
    std::string file;
    std::array<std::uint64_t, 5> figures;  // Young, failed, refused, full, and kilobytes promoted.
  };
  for (const auto& [file, figures] : std::vector<Counts>{
           {"serial-jdk8.log.zst", {35, 0, 0, 16, 146077}},
           {"parnew-serial-old.log.zst", {8444, 0, 0, 167, 1393596}},
           {"parallel-jdk8-adaptive.log.zst", {23, 0, 0, 1, 142096}},
           {"parallel-jdk8-ergonomics.log.zst", {757, 0, 0, 153, 56027546}},
           {"parallel-jdk8-references.log.zst", {183, 0, 0, 177, 23134133}},
           {"parallel-decimal-comma.log.zst", {257, 0, 0, 5, 1298926}},
           {"parallel-failed-scavenge.log.zst", {3810, 3, 0, 127, 266328411}},
           {"cms-failures.log.zst", {3645, 20, 29, 118, 17364051}},
           {"cms-small-heap.log.zst", {30, 1, 18, 60, 263298}},
           {"cms-interleaved.log.zst", {4046, 0, 0, 0, 10070177}},
           {"cms-jdk8-free-lists.log.zst", {1610, 1, 0, 1, 3209403}},
           {"cms-tlab.log.zst", {9, 0, 0, 0, 1376330}},
           {"unified-serial.log.zst", {4272, 0, 50, 50, 1910123}},
           {"unified-cms.log.zst", {3036, 9, 4, 13, 1674242}},
           {"cms-jdk8-rotated", {530, 0, 0, 0, 247657}},
       }) {
    const Logs logs = read_logs(std::vector{path(file)});
    ASSERT_EQ(logs.runs.size(), 1U) << file;
    std::array<std::uint64_t, 5> found{};
    for (const LoggedCollection& each : logs.runs.front().collections) {
      ++found[each.is_completed_young() ? 0 : each.is_young() ? 1 : 3];
      if (each.young_step == YoungStep::refused) ++found[2];
      if (each.is_completed_young()) found[4] += each.promoted() / kKiB;
    }
    EXPECT_EQ(found, figures) << file;
  }
}

TEST_F(SampleLogs, ThePaddedAveragesThatAJvmPrintedComeOutExactly) {
  EXPECT_THAT(log({path("parallel-jdk8-adaptive.log.zst")}).out, HasSubstr("gives 19 of the 19 padded averages"));
}

TEST_F(SampleLogs, TheJvmsOwnWeightPredictsItsDecisions) {
  const auto score = [](const std::string& name, const std::string& weight, const std::string& decisions) {
    log({path(name + ".log.zst"), "--weights", weight});
    const CsvTable scores("out/open_loop.csv");
    const CsvRow& row = scores.rows().front();
    return fmt::format("{} predicted, {} needless, {} missed", row.text(decisions), row.text("needless_" + decisions),
                       row.text("missed_" + decisions));
  };
  EXPECT_EQ(score("parallel-jdk8-ergonomics", "10", "ergonomics"), "153 predicted, 0 needless, 0 missed");
  EXPECT_EQ(score("parallel-jdk8-references", "10", "ergonomics"), "17 predicted, 0 needless, 0 missed");
  EXPECT_EQ(score("parallel-failed-scavenge", "10", "ergonomics"), "80 predicted, 0 needless, 0 missed");
  EXPECT_EQ(score("unified-cms", "50", "refusals"), "4 predicted, 0 needless, 0 missed");
  EXPECT_EQ(score("cms-small-heap", "50", "refusals"), "18 predicted, 0 needless, 0 missed");
  EXPECT_EQ(score("unified-serial", "10", "refusals"), "42 predicted, 0 needless, 8 missed");
}

}  // namespace
}  // namespace gcsim
