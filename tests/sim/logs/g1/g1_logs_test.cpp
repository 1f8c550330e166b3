// Logs that a real G1 wrote: see record.sh.

#include <algorithm>
#include <array>
#include <filesystem>
#include <map>

#include <absl/strings/str_replace.h>
#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "model/jvm/hotspot_collectors.h"
#include "sim/logs/parse/g1_notes.h"
#include "tests/sim/logs/log_texts.h"
#include "tests/sim/studies/study_testing.h"
#include "tests/support/csv_table.h"

namespace gcsim {
namespace {

using ::testing::AllOf;
using ::testing::Contains;
using ::testing::Each;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

std::string g1_path(const std::string& file) { return source_path("tests/sim/logs/g1/" + file); }
Lines g1_lines(const std::string& name) { return lines_of_file(g1_path(name + ".log.zst")); }

std::uint64_t count_with(const Lines& lines, std::string_view part, std::string_view other = "") {
  return static_cast<std::uint64_t>(std::ranges::count_if(lines, [&](const std::string& line) {
    return line.find(part) != std::string::npos && line.find(other) != std::string::npos;
  }));
}

// What the program said of itself.
std::uint64_t witnessed(const std::string& name, const std::string& what) {
  const Lines lines = lines_of_file(g1_path(name + ".csv"));
  return std::stoull(lines[place_of(lines, what)].substr(what.size() + 1));
}

// All that is read, but for the times at which things began.
std::string g1_story(const Logs& logs, bool with_sizes = true) {
  std::string story;
  for (const LoggedRun& run : logs.runs) {
    for (const LoggedCollection& each : run.collections) {
      story += fmt::format("{} {} {} {} {}", name_of(each.kind), name_of(each.regions->step), name_of(each.cause),
                           each.promotion_failed, each.length.count());
      story += with_sizes ? fmt::format(" {} {}\n", each.young.before.count, each.old.after.count) : "\n";
    }
    for (const LoggedPause& each : run.pauses) story += fmt::format("{} {}\n", name_of(each.kind), each.length.count());
    for (const CycleRecord& each : run.cycles) {
      story += fmt::format("{} {} {}\n", name_of(each.outcome), each.after_gc, each.remark.count());
    }
  }
  return story;
}

Logs g1_logs(const std::string& name) { return read_texts({text_of(g1_lines(name))}); }

class G1Logs : public ::testing::Test {
 protected:
  static std::string read(const std::string& name) {
    return succeed({"log", g1_path(name + ".log.zst"), "--overwrite", "-o", "read"}).out;
  }
  static std::uint64_t total(std::string_view column) { return CsvTable("read/runs.csv").rows().front().whole(column); }
  static std::uint64_t rows_with(const std::string& table, std::string_view column, std::string_view value) {
    return static_cast<std::uint64_t>(std::ranges::count(column_of("read/" + table + ".csv", column), value));
  }

 private:
  Workspace workspace_;
};

TEST_F(G1Logs, HaveTheCollectionsThatTheJvmCounted) {
  for (const std::string name : {"eventful7", "eventful7-totals", "eventful7-reasons", "eventful8", "eventful8-totals",
                                 "eventful8-reasons", "eventful11", "eventful17", "eventful21", "eventful25", "steady8",
                                 "steady11", "steady17", "steady21", "steady25", "undone"}) {
    EXPECT_THAT(read(name), AllOf(Not(HasSubstr("not understood")), Not(HasSubstr("gap")), Not(HasSubstr("Run 2"))));
    EXPECT_EQ(total("young_collections") + total("mixed_collections"), witnessed(name, "G1 Young Generation")) << name;
    EXPECT_EQ(total("full_collections"), witnessed(name, "G1 Old Generation")) << name;
  }
}

TEST_F(G1Logs, OfJdk7And8HaveAnEntryForEachTitle) {
  for (const std::string name :
       {"eventful7", "eventful7-totals", "eventful7-reasons", "eventful8", "eventful8-totals", "eventful8-reasons"}) {
    SCOPED_TRACE(name);
    read(name);
    const Lines lines = g1_lines(name);
    EXPECT_EQ(total("mixed_collections"), count_with(lines, "(mixed)"));
    EXPECT_EQ(total("concurrent_cycles"), count_with(lines, "(initial-mark)"));
    EXPECT_EQ(total("evacuation_failures"), count_with(lines, "(to-space exhausted)") + count_with(lines, ")-- "));
    EXPECT_EQ(total("remark_pauses"), count_with(lines, "[GC remark"));
    EXPECT_EQ(total("cleanup_pauses"), count_with(lines, "[GC cleanup"));
  }
}

TEST_F(G1Logs, OfLaterJdksHaveAnEntryForEachTitle) {
  for (const std::string name : {"eventful11", "eventful17", "eventful21", "eventful25", "undone"}) {
    SCOPED_TRACE(name);
    read(name);
    const Lines lines = g1_lines(name);
    EXPECT_EQ(total("mixed_collections"), count_with(lines, "(Mixed)", "ms"));
    EXPECT_EQ(total("concurrent_cycles"), count_with(lines, "Cycle ", "ms"));
    EXPECT_EQ(total("evacuation_failures"), count_with(lines, "To-space") + count_with(lines, "Evacuation Failure"));
    EXPECT_EQ(total("remark_pauses"), count_with(lines, "Pause Remark", "ms"));
    EXPECT_EQ(total("cleanup_pauses"), count_with(lines, "Pause Cleanup", "ms"));
    EXPECT_EQ(rows_with("cycles", "outcome", "undone"), count_with(lines, "Undo Cycle ", "ms"));
    EXPECT_EQ(rows_with("cycles", "outcome", "concurrent_mode_failure") + rows_with("cycles", "outcome", "interrupted"),
              count_with(lines, "Mark Abort"));
  }
}

TEST_F(G1Logs, TimeARemarkAndNotItsParts) {
  const Lines lines = g1_lines("eventful8-reasons");
  const std::string& remark = lines[place_of(lines, "[GC remark")];
  EXPECT_NEAR(to_seconds(g1_logs("eventful8-reasons").runs.at(0).cycles.at(0).remark),
              std::stod(remark.substr(remark.rfind(", ") + 2)), 1e-9);
}

TEST_F(G1Logs, TellTheSameAtEveryLevel) {
  for (const std::string name : {"eventful11", "eventful17", "eventful21", "eventful25"}) {
    EXPECT_EQ(g1_story(g1_logs(name + "-totals"), false), g1_story(g1_logs(name), false)) << name;
    EXPECT_EQ(g1_story(g1_logs(name + "-reasons")), g1_story(g1_logs(name))) << name;
  }
}

TEST_F(G1Logs, TellTheSameUnderAnyDecorationsAndWhenRotated) {
  const std::string story = g1_story(g1_logs("decorated-1"));
  for (const std::string name : {"decorated-0", "decorated-2", "decorated-3", "decorated-4"}) {
    const Logs logs = g1_logs(name);
    EXPECT_EQ(g1_story(logs), story) << name;
    EXPECT_THAT(logs.caveats, Each(Not(HasSubstr("not understood"))));
  }
  EXPECT_EQ(g1_story(read_logs(std::vector{g1_path("rotated21.log.zst"), g1_path("rotated21.log.00.zst")})), story);
}

TEST_F(G1Logs, OfJdk8AreJoinedWhenRotatedAndShowAMissingPiece) {
  std::vector<std::string> files;
  for (const std::string piece : {"0", "1", "2", "3.current"})
    files.push_back(g1_path("rotated8.log." + piece + ".zst"));
  const Logs logs = read_logs(files);
  ASSERT_EQ(logs.runs.size(), 1U);
  EXPECT_EQ(logs.runs[0].collections.size(),
            witnessed("rotated8", "G1 Young Generation") + witnessed("rotated8", "G1 Old Generation"));
  files.erase(files.begin() + 1);
  EXPECT_THAT(read_logs(files).caveats, Contains(HasSubstr("1 gap")));
}

TEST_F(G1Logs, MayBeSplitAtAnyLine) {
  for (const std::string name : {"eventful8", "eventful11", "eventful21", "eventful21-totals"}) {
    const Lines lines = g1_lines(name);
    const std::string story = g1_story(g1_logs(name));
    const std::size_t from = place_of(lines, name == "eventful8" ? "initial-mark" : "Concurrent Start");
    for (std::size_t cut = from; cut < from + 70; ++cut) {
      ASSERT_EQ(g1_story(read_texts({text_of(lines, 0, cut), text_of(lines, cut)})), story) << name << ':' << cut;
    }
  }
}

TEST_F(G1Logs, MayHaveTheHardBlanksOfAWebPage) {
  EXPECT_EQ(g1_story(read_texts({absl::StrReplaceAll(text_of(g1_lines("eventful17-totals")), {{" ", "\xC2\xA0"}})})),
            g1_story(g1_logs("eventful17-totals")));
}

TEST_F(G1Logs, ThatLackAPauseHaveAGap) {
  for (const std::string name : {"eventful21", "eventful21-totals"}) {
    Lines lines = g1_lines(name);
    std::erase_if(lines, [](const std::string& line) { return line.find("GC(2) ") != std::string::npos; });
    EXPECT_THAT(read_texts({text_of(lines)}).caveats, Contains(HasSubstr("1 gap")));
  }
}

TEST_F(G1Logs, ThatBeginInsideACycleAreNotTakenForCms) {
  for (const std::string name : {"eventful11", "eventful17-totals", "eventful8"}) {
    const Lines lines = g1_lines(name);
    const Logs logs = read_texts({text_of(lines, place_of(lines, "emark"))});
    ASSERT_EQ(logs.runs.size(), 1U) << name;
    EXPECT_EQ(logs.runs[0].collector, kG1);
    EXPECT_EQ(logs.runs[0].pauses.front().kind, PauseKind::remark);
    EXPECT_EQ(logs.runs[0].cycles.size(), g1_logs(name).runs[0].cycles.size() - 1);
    EXPECT_EQ(logs.runs[0].header.region_size, name.ends_with("totals") ? std::nullopt : std::optional{kMiB});
  }
}

TEST_F(G1Logs, OfJdk9And10HaveATitleForEachStep) {
  const LoggedRun run =
      read_texts({"[1.0s][info][gc] GC(0) Pause Initial Mark (G1 Evacuation Pause) 9M->5M(64M) 2.0ms\n"
                  "[1.1s][info][gc] GC(1) Pause Remark 6M->6M(64M) 1.0ms\n"
                  "[1.2s][info][gc] GC(1) Pause Cleanup 6M->6M(64M) 1.0ms\n"
                  "[1.3s][info][gc] GC(2) Pause Mixed (G1 Evacuation Pause) 9M->4M(64M) 2.0ms\n"})
          .runs.at(0);
  EXPECT_EQ(run.version.in_words(), "9 or 10");
  EXPECT_EQ(run.collections.at(1).kind, CollectionKind::mixed);
  EXPECT_EQ(run.cycles.at(0).outcome, CycleOutcome::completed);
}

TEST_F(G1Logs, ReadAPauseThatAConcurrentLineInterrupts) {
  Lines lines = g1_lines("eventful8-reasons");
  const std::string story = g1_story(g1_logs("eventful8-reasons"));
  lines[place_of(lines, "[GC pause")] += "0.050: [GC concurrent-mark-end, 0.5000000 secs]";
  lines[place_of(lines, "[Object Copy")] += "0.051: [GC concurrent-cleanup-end, 0.2500000 secs]";
  EXPECT_EQ(g1_story(read_texts({text_of(lines)})), story);
}

TEST_F(G1Logs, PassOverTheStatisticsOfStringDeduplication) {
  Lines lines = g1_lines("eventful8");
  lines[place_of(lines, "[Times")] +=
      "\n0.1: [GC concurrent-string-deduplication, 16.9K->8.1K(8.8K), avg 52.0%, 0.0000780 secs]"
      "\n      [Inspected:             227]\n         [Skipped:              0(  0.0%)]";
  const Logs logs = read_texts({text_of(lines)});
  EXPECT_EQ(g1_story(logs), g1_story(g1_logs("eventful8")));
  EXPECT_THAT(logs.caveats, Each(Not(HasSubstr("not understood"))));
}

TEST_F(G1Logs, CountHumongousObjectsOnlyIfTheyListThem) {
  read("eventful17-reasons");
  EXPECT_EQ(total("humongous_allocations"), witnessed("eventful17", "crates"));
  read("eventful17");
  EXPECT_THAT(column_of("read/runs.csv", "humongous_allocations"), ElementsAre(""));
}

// The program keeps 40 MB and then an eighth of 3000 MB, of which about a tenth is replaced while it is young.
TEST_F(G1Logs, GiveAboutWhatTheProgramPromoted) {
  for (const std::string name : {"steady8", "steady11", "steady17"}) {
    read(name);
    EXPECT_NEAR(static_cast<double>(total("promoted_bytes")) / static_cast<double>(kMiB.count), 380, 40) << name;
  }
}

TEST_F(G1Logs, ShowThatTheHeapRanOutWhereTheyCountRegions) {
  for (const std::string name : {"eventful11", "eventful17", "eventful21", "eventful25"}) {
    read(name);
    EXPECT_THAT(column_of("read/runs.csv", "outcome"), ElementsAre("out_of_memory"));
    EXPECT_THAT(read(name + "-totals"), HasSubstr("may have run out"));
  }
  EXPECT_THAT(read("steady21"), Not(HasSubstr("run out")));
  EXPECT_THAT(column_of("read/runs.csv", "outcome"), ElementsAre("completed"));
}

TEST_F(G1Logs, GiveTheOperandsThatG1Printed) {
  for (const std::string name : {"eventful7", "eventful8", "eventful11", "eventful17", "eventful21", "eventful25"}) {
    SCOPED_TRACE(name);
    read(name + "-reasons");
    const CsvTable collections("read/collections.csv");
    const auto first = std::ranges::find(collections.rows(), "humongous_starts_cycle",
                                         [](const CsvRow& row) { return row.text("reason"); });
    ASSERT_NE(first, collections.rows().end());
    // The crate with its header, and 45% of 48 MB.
    EXPECT_THAT(first->text("reason_operands"),
                AllOf(HasSubstr("request_bytes=1500016"), HasSubstr("threshold_bytes=226492")));
    EXPECT_GT(first->whole("predicted_pause_ns"), 0U);
    EXPECT_THAT(column_of("read/collections.csv", "old_choice_reason"), Contains("old_most"));
  }
  EXPECT_THAT(column_of("read/collections.csv", "marking_threshold_reason"),
              AllOf(Contains("static_threshold"), Contains("adaptive_threshold")));
  EXPECT_THAT(column_of("read/collections.csv", "young_length_reason"),
              AllOf(Contains("young_by_reserve"), Contains("young_by_survivors")));
  EXPECT_THAT(column_of("read/collections.csv", "old_choice_reason"), Contains("old_retained"));
}

TEST_F(G1Logs, GiveNoVerdictThatTheyCannotBearOut) {
  EXPECT_THAT(succeed({"log", g1_path("eventful21.log.zst"), "--weights", "20", "--overwrite", "-o", "read"}).out,
              HasSubstr("keeps no promotion average"));
  for (const std::string_view column : {"young_length_reason", "old_choice_reason", "marking_threshold_bytes"}) {
    EXPECT_THAT(column_of("read/collections.csv", column), Each(IsEmpty())) << column;
  }
  // JDK 7 does not name System.gc().
  read("eventful7");
  EXPECT_EQ(rows_with("collections", "reason", "unjudged"), 1U);
}

TEST_F(G1Logs, CanBeExplainedToTheLastPauseAndCycle) {
  for (const std::string name : {"eventful7-totals", "eventful8", "eventful21-totals", "eventful25-reasons"}) {
    read(name);
    const std::size_t collections = column_of("read/collections.csv", "gc").size();
    for (std::size_t gc = 1; gc <= collections; ++gc) {
      const CommandResult result = run_gcsim({"explain", "read", "--gc", fmt::to_string(gc)});
      ASSERT_EQ(result.status, 0) << name << ' ' << gc << result.err;
      ASSERT_THAT(result.out, Not(HasSubstr("18446744"))) << name;
    }
    for (std::uint64_t cycle = 1; cycle <= total("concurrent_cycles"); ++cycle) {
      ASSERT_EQ(run_gcsim({"explain", "read", "--cycle", fmt::to_string(cycle)}).status, 0) << name << ' ' << cycle;
    }
  }
}

TEST_F(G1Logs, OfOtherPeopleGiveTheirCounts) {
  const std::string folder = source_path("../shared/formats/samples/g1-logs/");
  if (!std::filesystem::exists(folder)) GTEST_SKIP() << folder << " is not there";
  for (const auto& [file, counts] :
       std::map<std::string, std::array<std::uint64_t, 6>>{{"jdk11-details.log.zip", {10163, 40, 42, 194, 156, 122}},
                                                           {"jdk11-two-stamps.log.zst", {6, 0, 0, 2, 2, 0}},
                                                           {"jdk14-debug.log.zst", {82, 0, 0, 0, 0, 0}},
                                                           {"jdk7-ergonomics.log.zst", {1325, 49, 7, 10, 7, 76}},
                                                           {"jdk7-aborted-cycles.log.zst", {163, 2, 22, 33, 17, 29}},
                                                           {"jdk7-humongous.log.zst", {596, 100, 0, 52, 52, 0}},
                                                           {"jdk7-rotated", {2756, 342, 0, 86, 86, 0}}}) {
    succeed({"log", folder + file, "--overwrite", "-o", "read"});
    EXPECT_EQ((std::array{total("young_collections"), total("mixed_collections"), total("full_collections"),
                          total("concurrent_cycles"), total("remark_pauses"), total("evacuation_failures")}),
              counts)
        << file;
  }
}

TEST(G1NotesOfAPause, LeaveOutATimeThatIsLongerThanAnyRun) {
  G1Figures figures;
  G1Notes().read(LogCursor("Start choosing CSet. base time: 3100000000000.00ms target pause time: 200.00ms"), figures);
  EXPECT_FALSE(figures.has(G1Figure::base_time));
  EXPECT_TRUE(figures.has(G1Figure::pause_goal));
}

TEST_F(G1Logs, TheSummaryLeadsWithThePausesAndNamesEachRunsFile) {
  EXPECT_THAT(read("eventful21"),
              AllOf(testing::StartsWith("Run 1 was paused for "), HasSubstr("GC("), Not(HasSubstr("weight"))));
  EXPECT_THAT(succeed({"log", g1_path("steady21.log.zst"), g1_path("steady8.log.zst"), "--no-report", "-o", "two"}).out,
              AllOf(HasSubstr(" is " + g1_path("steady21.log")), HasSubstr(" is " + g1_path("steady8.log"))));
}

TEST_F(G1Logs, AnOptionThatTheHeaderContradictsIsRefused) {
  const auto with = [](const char* option) {
    return run_gcsim({"log", g1_path("eventful21.log.zst"), option, "--no-report"});
  };
  EXPECT_THAT(with("-Xmx256m").err, AllOf(HasSubstr("had -Xmx48m"), HasSubstr("--set Xmx=256m")));
  EXPECT_THAT(with("-XX:G1HeapRegionSize=2m").err, HasSubstr("had -XX:G1HeapRegionSize=1m"));
  EXPECT_EQ(with("-Xmx49m").status, 0);
}

TEST_F(G1Logs, AMissingStartAndAMissedNewestFileAreCaveats) {
  const Lines lines = g1_lines("eventful21");
  write_file("gc.log.4", text_of(lines, place_of(lines, "GC(2) Metaspace")));
  write_file("gc.log", "");
  succeed({"log", "gc.log.4", "--no-report", "-o", "late"});
  EXPECT_THAT(read_file("late/manifest.json"),
              AllOf(HasSubstr("its start is missing"), HasSubstr("gc.log was not given"), Not(HasSubstr("-Xlog"))));
  EXPECT_THAT(read_logs(std::vector<std::string>{"gc.log.4", "./gc.log"}).caveats, Each(Not(HasSubstr("not given"))));
}

}  // namespace
}  // namespace gcsim
