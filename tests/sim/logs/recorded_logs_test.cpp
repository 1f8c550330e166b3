// Logs that real JVMs wrote: see recorded/record.sh.

#include <algorithm>
#include <filesystem>
#include <functional>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include "model/base/input_error.h"
#include "model/jvm/hotspot_collectors.h"
#include "sim/logs/read_logs.h"
#include "tests/sim/logs/log_texts.h"
#include "tests/sim/studies/study_testing.h"
#include "tests/support/csv_table.h"
#include "tests/support/workspace.h"

namespace gcsim {
namespace {

using namespace std::chrono_literals;
using ::testing::AllOf;
using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::ThrowsMessage;
using Rewrite = std::function<std::string(const std::string&)>;

std::string path_of(const std::string& name) { return source_path("tests/sim/logs/recorded/" + name); }

Lines lines_of(const std::string& name) { return lines_of_file(path_of(name + ".log.zst")); }

LoggedRun recorded(const std::string& name) { return read_logs(std::vector{path_of(name + ".log.zst")}).runs.at(0); }

Logs read_rewritten(const std::string& name, const Rewrite& rewrite) {
  std::string text;
  for (const std::string& line : lines_of(name)) text += rewrite(line) + '\n';
  return read_texts({text});
}

std::string kind_of(const LoggedCollection& each) {
  if (each.is_young()) return each.promotion_failed ? "failed" : "young";
  return each.young_step == YoungStep::refused ? "refused" : "full";
}

std::vector<std::string> kinds_of(const LoggedRun& run) {
  std::vector<std::string> kinds;
  std::ranges::transform(run.collections, std::back_inserter(kinds), kind_of);
  return kinds;
}

std::string sizes_of(const LoggedCollection& each) {
  return fmt::format("{} {} {} {}", each.young.before.count, each.young.after.count, each.old.before.count,
                     each.old.after.count);
}

// All that is read of the collections, pauses and cycles, but for their starts.
std::string story_of(const Logs& logs) {
  std::string story;
  for (const LoggedRun& run : logs.runs) {
    story +=
        fmt::format("JDK {} to {}, from the start: {}\n", run.version.earliest, run.version.latest, run.from_jvm_start);
    for (const LoggedCollection& each : run.collections) {
      story += fmt::format("{} {} {} cpu {}\n", kind_of(each), name_of(each.cause), sizes_of(each), each.cpu.count());
    }
    for (const LoggedPause& each : run.pauses) story += fmt::format("{} {}\n", name_of(each.kind), each.length.count());
    for (const CycleRecord& each : run.cycles)
      story += fmt::format("{} {}\n", name_of(each.outcome), each.sweep.count());
  }
  return story + fmt::format("{} caveats", logs.caveats.size());
}

std::string story_of(const std::string& name) { return story_of(read_texts({text_of(lines_of(name))})); }

// A step as the JVM's management beans told it. A refused one is a young step that changes nothing.
struct Step {
  bool young = false;
  OccupancyChange young_sizes, old_sizes;
};

std::vector<Step> steps_of(const std::string& name) {
  std::vector<Step> steps;
  const CsvTable table(path_of(name + ".csv"));
  for (const CsvRow& row : table.rows()) {
    const auto size = [&](std::string_view column) {
      return Bytes{static_cast<std::uint64_t>(row.number(column).value_or(0))};
    };
    steps.push_back({row.text("kind") == "young",
                     {size("young_before"), size("young_after")},
                     {size("old_before"), size("old_after")}});
  }
  return steps;
}

bool is_refusal(const Step& step) {
  return step.young && step.young_sizes.before == step.young_sizes.after &&
         step.old_sizes.before == step.old_sizes.after;
}

class RecordedLogs : public ::testing::Test {
  Workspace workspace_;
};

class LogOfEachJdk : public RecordedLogs, public ::testing::WithParamInterface<std::string> {};

TEST_P(LogOfEachJdk, HasTheSizesThatTheManagementBeansGave) {
  std::vector<Step> steps = steps_of(GetParam());
  const auto refusals = static_cast<std::size_t>(std::ranges::count_if(steps, is_refusal));
  std::erase_if(steps, is_refusal);
  const LoggedRun run = recorded(GetParam());
  EXPECT_TRUE(run.from_jvm_start);
  EXPECT_EQ(std::ranges::count(kinds_of(run), "refused") + run.lone_refusals.size(), refusals);

  auto step = steps.begin();
  for (const LoggedCollection& each : run.collections) {
    // The beans count a cycle of CMS as a full collection, which leaves the young generation in use.
    const auto is_cycle = [&] { return !step->young && run.collector == kCms && step->young_sizes.after != Bytes{}; };
    while (step != steps.end() && is_cycle()) ++step;
    if (step == steps.end()) break;  // The program collected once more, to print them.
    SCOPED_TRACE(fmt::format("collection {}", &each - run.collections.data() + 1));
    ASSERT_EQ(each.is_young(), step->young);
    const auto expect_near = [&](Bytes logged, Bytes real, bool between_steps) {
      EXPECT_LE((excess(logged, real) + excess(real, logged)).count,
                (between_steps ? each.margin : Bytes{}).count + 2048);
    };
    expect_near(each.young.before, step->young_sizes.before, !each.is_young());
    expect_near(each.young.after, step->young_sizes.after, each.is_young());
    expect_near(each.old.before, step->old_sizes.before, !each.is_young());
    expect_near(each.old.after, step->old_sizes.after, each.is_young());
    if (each.is_young()) {
      EXPECT_EQ(each.promotion_failed, step->young_sizes.after > each.young.capacity / 2);
    }
    ++step;
  }
  EXPECT_EQ(step, steps.end());
}

TEST_P(LogOfEachJdk, TellsTheSameAtTheLeastLevelAndWithTotalsOnly) {
  const LoggedRun whole = recorded(GetParam());
  const LoggedRun least = recorded(GetParam() + "-least");
  EXPECT_EQ(kinds_of(least), kinds_of(whole));
  EXPECT_TRUE(whole.shows_promotion_failures);
  EXPECT_FALSE(least.shows_promotion_failures);

  const Logs totals = read_logs(std::vector{path_of(GetParam() + "-totals.log.zst")});
  EXPECT_THAT(totals.caveats, ElementsAre(HasSubstr("only the heap's totals")));
  const LoggedRun& run = totals.runs.at(0);
  ASSERT_EQ(run.collections.size(), whole.collections.size());
  ASSERT_EQ(run.pauses.size(), whole.pauses.size());
  for (std::size_t i = 0; i < run.pauses.size(); ++i) EXPECT_EQ(run.pauses[i].length, whole.pauses[i].length) << i;
  for (const LoggedCollection& each : run.collections) {
    EXPECT_EQ(each.sizes, Sizes::heap_only);
    EXPECT_EQ(each.promoted(), Bytes{});
  }
}

INSTANTIATE_TEST_SUITE_P(Unified, LogOfEachJdk,
                         ::testing::Values("serial11-grows", "serial11-refuses", "serial11-fails", "parallel11",
                                           "cms11", "serial17-grows", "serial17-refuses", "serial17-fails",
                                           "parallel17", "serial21-grows", "serial21-refuses", "serial21-fails",
                                           "parallel21", "serial25-grows", "serial25-refuses", "serial25-fails",
                                           "parallel25"));

std::size_t count_lines_with(const std::string& name, std::initializer_list<std::string_view> parts) {
  return static_cast<std::size_t>(std::ranges::count_if(lines_of(name), [&](const std::string& line) {
    return std::ranges::any_of(parts, [&](std::string_view part) { return line.find(part) != std::string::npos; });
  }));
}

class ClassicLog : public LogOfEachJdk {};

TEST_P(ClassicLog, GivesTheCountsAndPromotedBytesThatTheManagementBeansGave) {
  const Logs logs = read_logs(std::vector{path_of(GetParam() + ".log.zst")});
  EXPECT_THAT(logs.caveats, IsEmpty());
  ASSERT_EQ(logs.runs.size(), 1U);
  const LoggedRun& run = logs.runs.front();

  std::vector<Step> steps = steps_of(GetParam());
  EXPECT_EQ(std::ranges::count(kinds_of(run), "refused") + run.lone_refusals.size(),
            std::ranges::count_if(steps, is_refusal));
  std::erase_if(steps, [](const Step& step) { return !step.young || is_refusal(step); });
  std::vector<LoggedCollection> young = run.collections;
  const std::size_t full = std::erase_if(young, [](const LoggedCollection& each) { return !each.is_young(); });
  // The beans do not tell a full collection from a cycle of CMS, but only the former logs the class metadata.
  EXPECT_EQ(full, count_lines_with(GetParam(), {"[Metaspace: ", "Perm : ", "[PSPermGen: "}));

  // The program may collect once more to print what the beans said, which it does after half a second's sleep.
  if (young.back().start > run.pauses.at(run.pauses.size() - 2).start + 500ms) young.pop_back();
  ASSERT_EQ(young.size(), steps.size());
  for (std::size_t i = 0; i < steps.size(); ++i) {
    SCOPED_TRACE(fmt::format("young collection {}", i + 1));
    EXPECT_EQ(young[i].promotion_failed, steps[i].young_sizes.after > young[i].young.capacity / 2);
    EXPECT_TRUE(about_equal(young[i].promoted(), steps[i].old_sizes.after - steps[i].old_sizes.before));
  }
}

INSTANTIATE_TEST_SUITE_P(Detailed, ClassicLog,
                         ::testing::Values("serial8", "parnew8", "parallel8-adaptive", "parallel8-references",
                                           "parallel7-fails", "parallel7-comma", "cms8", "cms7-fails",
                                           "cms8-free-lists", "cms8-tlab"));

TEST_F(RecordedLogs, ThoseOfJdk7And8HaveFailuresDecimalCommasAndEntriesThatRunIntoEachOther) {
  for (const char* const name : {"parallel7-fails", "cms7-fails", "cms8-free-lists"}) {
    EXPECT_THAT(kinds_of(recorded(name)), Contains("failed")) << name;
  }
  EXPECT_GT(count_lines_with("parallel7-comma", {"sys=0,0"}), 0U);
  EXPECT_THAT(lines_of("cms7-fails"), Contains(AllOf(HasSubstr("[ParNew"), HasSubstr("[CMS-concurrent-"))));
}

TEST_F(RecordedLogs, ThePaddedAveragesThatParallelPrintedComeOutExactly) {
  const std::size_t printed = count_lines_with("parallel8-adaptive", {"avg_promoted_padded_avg"});
  ASSERT_GT(printed, 5U);
  EXPECT_THAT(succeed({"log", path_of("parallel8-adaptive.log.zst"), "-o", "out"}).out,
              HasSubstr(fmt::format("gives {0} of the {0} padded averages", printed)));
}

// Verdicts.EachJdksOwnRulesGiveEveryDecisionThatItsJvmMade does this for Serial and Parallel.
TEST_F(RecordedLogs, UnderParNewTheJvmsOwnWeightPredictsEachRefusal) {
  for (const auto& [name, weight] : {std::pair<std::string, const char*>{"parnew8", "10"},
                                     {"cms7-fails", "50"},
                                     {"cms8-free-lists", "50"},
                                     {"cms8-tlab", "50"}}) {
    SCOPED_TRACE(name);
    succeed({"log", path_of(name + ".log.zst"), "--weights", weight, "--overwrite", "-o", "out"});
    const auto refusals = std::ranges::count_if(steps_of(name), is_refusal);
    ASSERT_GT(refusals, 0);
    EXPECT_THAT(column_of("out/open_loop.csv", "refusals"), ElementsAre(std::to_string(refusals)));
    EXPECT_THAT(column_of("out/open_loop.csv", "needless_refusals"), ElementsAre("0"));
    EXPECT_THAT(column_of("out/open_loop.csv", "missed_refusals"), ElementsAre("0"));
  }
}

TEST_F(RecordedLogs, WhatIsPromotedBeforeAFullCollectionIsEstimatedClosely) {
  for (const std::string name : {"serial11-grows", "serial17-grows", "serial21-grows"}) {
    double real = 0;
    for (const Step& step : steps_of(name)) {
      if (step.young) real += static_cast<double>((step.old_sizes.after - step.old_sizes.before).count);
    }
    const Logs logs = read_logs(std::vector{path_of(name + ".log.zst")});
    Bytes promoted;
    for (const LoggedCollection& each : logs.runs.at(0).collections) {
      if (each.is_young()) promoted += each.promoted();
    }
    EXPECT_NEAR(static_cast<double>(promoted.count), real, real / 50) << name;
    EXPECT_THAT(logs.caveats, ElementsAre(HasSubstr("is an estimate")));
  }
}

TEST_F(RecordedLogs, TheLevelTraceAddsTheAverageAndChangesNothingElse) {
  for (const int jdk : {11, 17, 21, 25}) {
    const LoggedRun run = recorded(fmt::format("serial{}-refuses-trace", jdk));
    EXPECT_EQ(kinds_of(run), kinds_of(recorded(fmt::format("serial{}-refuses", jdk))));
    EXPECT_EQ(run.collections.at(0).printed_average.get(), Bytes{});
    const LoggedCollection& full = *std::ranges::find(run.collections, CollectionKind::full, &LoggedCollection::kind);
    EXPECT_GT(full.printed_average.get(), full.old.capacity - full.old.before) << jdk;
  }
}

TEST_F(RecordedLogs, TheHeaderGivesTheVersionAndTheLimits) {
  for (const unsigned jdk : {17U, 21U, 25U}) {
    const LoggedRun run = recorded(fmt::format("parallel{}", jdk));
    EXPECT_EQ(run.version.exact(), jdk);
    EXPECT_EQ(run.header.initial_heap, 12 * kMiB);
    EXPECT_EQ(run.header.max_heap, 18 * kMiB);
    EXPECT_EQ(run.header.processors, 2U);
    EXPECT_EQ(run.header.workers, 3U);
    EXPECT_EQ(run.header.compressed_oops, true);
  }
  EXPECT_EQ(recorded("parallel17").version.update, 18U);
  EXPECT_EQ(recorded("serial7-totals").version.exact(), 7U);
  const LoggedRun cms = recorded("cms11");
  EXPECT_EQ(cms.header.max_heap, 28 * kMiB);
  EXPECT_EQ(cms.header.workers, 3U);
}

TEST_F(RecordedLogs, WithoutAVersionTheShapeOfTheLinesNarrowsIt) {
  EXPECT_EQ(recorded("serial11-grows").version.latest, 13U);
  const JdkRange range = recorded("serial17-grows-least").version;
  EXPECT_EQ(range.earliest, 14U);
  EXPECT_EQ(range.latest, 22U);
  const std::string log = text_of(lines_of("serial11-grows"));
  EXPECT_EQ(read_texts({"openjdk version \"11.0.30\"\n" + log}).runs.at(0).version.exact(), 11U);
  EXPECT_FALSE(read_texts({"openjdk version \"17.0.18\"\n" + log}).runs.at(0).version.exact());
}

TEST_F(RecordedLogs, ACommandInTheHeaderHidesNoFlagAndAddsNone) {
  const std::vector<std::string> options = recorded("serial8").options;
  EXPECT_THAT(options, Contains("-XX:OnOutOfMemoryError=java -Xmx8m -XX:+UseG1GC -jar alert.jar"));
  EXPECT_THAT(options, Contains("-XX:PromotedPadding=2"));
}

TEST_F(RecordedLogs, EveryDecorationGivesTheSameCollections) {
  const LoggedRun usual = recorded("decorated-3");
  for (int i = 0; i <= 10; ++i) {
    const std::string name = fmt::format("decorated-{}", i);
    EXPECT_EQ(story_of(name), story_of("decorated-3")) << name;
    const LoggedRun run = recorded(name);
    EXPECT_EQ(run.header.max_heap, 30 * kMiB) << name;
    if (run.stamps == Stamps::none) continue;
    // Some clocks count from the header, which comes just after the JVM's start.
    const Duration header = 1ms * std::stoi(lines_of("decorated-5").front().substr(1));
    EXPECT_LE(std::chrono::abs(run.pauses.back().start - usual.pauses.back().start), header + 2ms) << name;
  }
}

TEST_F(RecordedLogs, LogsOfTotalsFromBeforeJdk9HaveTheirCollectionsAndCycles) {
  for (const std::string name : {"serial7", "serial8", "parallel7", "parallel8", "concmarksweep7", "concmarksweep8"}) {
    const LoggedRun run = recorded(name + "-totals");
    const auto count = [&, lines = lines_of(name + "-totals")](std::string_view part) {
      return std::ranges::count_if(lines,
                                   [&](const std::string& line) { return line.find(part) != std::string::npos; });
    };
    EXPECT_EQ(std::ssize(run.collections), count("K->")) << name;
    EXPECT_EQ(std::ranges::count(kinds_of(run), "full"), count("[Full GC")) << name;
    EXPECT_EQ(
        std::ranges::count_if(run.pauses, [](const LoggedPause& each) { return each.kind >= PauseKind::initial_mark; }),
        count(" secs]") - count("K->"))
        << name;
    EXPECT_EQ(run.collector, name[0] == 's' ? kSerial : name[0] == 'p' ? kParallel : kCms);
  }
}

TEST_F(RecordedLogs, AScavengeThatIsRefusedBeforeARemarkIsNoCollection) {
  const LoggedRun run = recorded("cms8");
  ASSERT_THAT(run.lone_refusals, ::testing::Not(IsEmpty()));
  const std::vector<Step> steps = steps_of("cms8");
  EXPECT_EQ(std::ranges::count(kinds_of(run), "young"),
            std::ranges::count_if(steps, [](const Step& step) { return step.young && !is_refusal(step); }));
}

TEST_F(RecordedLogs, ALogOfOneCycleAloneIsRead) {
  for (const auto& [name, mark] : {std::pair{"cms8", "CMS Initial Mark"}, {"cms11", "Pause Initial Mark"}}) {
    const Lines lines = lines_of(name);
    const std::size_t first = place_of(lines, mark);
    const LoggedRun run = read_texts({text_of(lines, first, first + (name == std::string("cms8") ? 1 : 2))}).runs.at(0);
    EXPECT_THAT(run.collections, IsEmpty());
    EXPECT_EQ(run.cycles.at(0).initial_mark, recorded(name).cycles.at(0).initial_mark);
    EXPECT_FALSE(run.from_jvm_start);
  }
}

TEST_F(RecordedLogs, WhateverGatheredALogMakesNoDifference) {
  const auto behind = [](const std::string& prefix) {
    return [prefix](const std::string& line) { return prefix + line; };
  };
  const std::vector<Rewrite> gatherers{
      behind("Mar 03 09:10:11 shop3 java[812]: "),
      behind("[pod/shop--blue-5f7/jvm] 2031-03-03T09:10:11.123456789Z "),
      behind("\x1b[33mshop-1  | \x1b[0m"),
      behind("[2031-03-03T09:10:11.123Z] "),
      behind("[2031-03-03T09:10:11.123+0100] [INFO] [GC-watcher] "),
      behind("[info] "),
      behind("2031-03-03T09:10:11.123456789Z stdout F "),
      behind("INFO   | jvm 1    | 2031/03/03 09:10:11 | "),
      [](const std::string& line) {
        return nlohmann::json{{"log", line + "\r\n"}, {"stream", "stdout"}}.dump();
      },
      [](const std::string& line) {
        return nlohmann::json{{"MESSAGE", line}, {"_PID", "812"}, {"_CMDLINE", std::string(400, 'x')}}.dump();
      },
      [](const std::string& line) {
        return nlohmann::json{{"MESSAGE", std::vector<unsigned char>(line.begin(), line.end())}}.dump();
      },
      [](const std::string& line) {
        return "shop-1 | " + nlohmann::json{{"event", {{"original", line}}}}.dump();
      },
  };
  for (const std::string name : {"serial8", "cms8", "cms11", "serial21-grows", "decorated-0", "decorated-1"}) {
    const std::string plain = story_of(name);
    const Duration last_start = recorded(name).pauses.back().start;
    for (const Rewrite& gatherer : gatherers) {
      const Logs logs = read_rewritten(name, gatherer);
      EXPECT_EQ(story_of(logs), plain) << name << " as " << gatherer("line") << fmt::format("{}", logs.caveats);
      if (name != "decorated-0") {
        EXPECT_EQ(logs.runs.at(0).pauses.back().start, last_start) << name << " as " << gatherer("line");
      }
    }
  }
}

TEST_F(RecordedLogs, APrefixThatLooksLikeDecorationsHidesNoLineOfJdk8) {
  const Logs logs = read_rewritten(
      "cms8", [](const std::string& line) { return "[2031-03-03T09:10:11.123+0100][info][shop] " + line; });
  EXPECT_EQ(story_of(logs), story_of("cms8"));
}

TEST_F(RecordedLogs, WhatAGathererPutsAfterTheHeaderIsNoPartOfItsLastFlag) {
  const Logs logs = read_rewritten("cms8", [](const std::string& line) { return "msg=\"" + line + "\" stream=out"; });
  EXPECT_EQ(logs.runs.at(0).options, recorded("cms8").options);
}

TEST_F(RecordedLogs, AHeaderAloneIsOfAJvmThatHadNotCollectedYet) {
  EXPECT_THAT([] { read_texts({text_of(lines_of("cms8"), 0, 3)}); },
              ThrowsMessage<InputError>(HasSubstr("had not collected yet")));
}

TEST_F(RecordedLogs, LinesThatAreSentAgainAtOnceCountOnce) {
  const Logs logs = read_rewritten("parallel8-totals", [](const std::string& line) { return line + '\n' + line; });
  EXPECT_EQ(story_of(logs), story_of("parallel8-totals"));
}

TEST_F(RecordedLogs, ContainersThatShareAFileAreSeparateJvms) {
  const Lines first = lines_of("serial17-refuses");
  const Lines second = lines_of("serial17-fails");
  std::string text;
  for (std::size_t i = 0; i < std::max(first.size(), second.size()); ++i) {
    if (i < first.size()) text += "[pod/shop-1/jvm] " + first[i] + '\n';
    if (i < second.size()) text += "[pod/shop-2/jvm] " + second[i] + '\n';
  }
  std::vector<std::vector<std::string>> found;
  for (const LoggedRun& run : read_texts({text}).runs) found.push_back(kinds_of(run));
  EXPECT_THAT(found, ::testing::UnorderedElementsAre(kinds_of(recorded("serial17-refuses")),
                                                     kinds_of(recorded("serial17-fails"))));
}

TEST_F(RecordedLogs, AFileMayEndAfterAnyLine) {
  for (const std::string name :
       {"serial11-fails", "cms11", "serial17-refuses", "serial21-grows-least", "parallel25", "serial8"}) {
    const Lines lines = lines_of(name);
    const std::string whole = story_of(name);
    const std::size_t first = place_of(lines, name == "serial8" ? "[GC" : "Using ") + 1;
    for (std::size_t end = first; end < std::min<std::size_t>(lines.size(), 130); ++end) {
      ASSERT_EQ(story_of(read_texts({text_of(lines, 0, end), text_of(lines, end)})), whole) << name << ':' << end;
    }
  }
}

TEST_F(RecordedLogs, WhatIsThereTwiceCountsOnce) {
  for (const std::string name : {"serial11-refuses", "serial21-grows", "cms11", "serial8", "cms8"}) {
    const Lines lines = lines_of(name);
    const std::size_t size = lines.size();
    const std::string whole = story_of(name);
    EXPECT_EQ(story_of(read_texts({text_of(lines), text_of(lines)})), whole) << name;
    EXPECT_EQ(story_of(read_texts({text_of(lines), text_of(lines, size / 3, size / 2)})), whole) << name;
    EXPECT_EQ(story_of(read_texts({text_of(lines, 0, size / 2), text_of(lines, size / 4)})), whole) << name;
  }
  EXPECT_EQ(read_texts({text_of(lines_of("serial17-refuses")), text_of(lines_of("serial17-fails"))}).runs.size(), 2U);
}

TEST_F(RecordedLogs, AMissingPieceIsNamed) {
  const auto piece = [](const std::string& suffix) {
    return text_of(lines_of_file(path_of("rotated8.log." + suffix + ".zst")));
  };
  EXPECT_THAT(read_texts({piece("0"), piece("1"), piece("2")}).caveats, IsEmpty());
  const Lines unified = lines_of("serial17-refuses");
  const Lines classic = lines_of("serial8");
  const auto without_middle = [](const Lines& lines, std::size_t from, std::size_t to) {
    return std::vector{text_of(lines, 0, from), text_of(lines, to)};
  };
  for (const std::vector<std::string>& texts :
       {std::vector{piece("0"), piece("2")},
        without_middle(unified, place_of(unified, "GC(3)"), place_of(unified, "GC(5)")),
        without_middle(classic, place_of(classic, "[GC", 15), place_of(classic, "[Full GC"))}) {
    const Logs logs = read_texts(texts);
    ASSERT_EQ(logs.runs.size(), 1U);
    EXPECT_THAT(logs.caveats, ElementsAre(AllOf(HasSubstr("1 gap (from gc.log.9:"), HasSubstr(" to gc.log.8:"))));
    EXPECT_EQ(std::ranges::count_if(logs.runs[0].collections, &LoggedCollection::follows_gap), 1);
    EXPECT_EQ(logs.runs[0].gaps.size(), 1U);
  }
}

TEST_F(RecordedLogs, ALogThatBeginsInsideAnEntryGetsNoSizesForIt) {
  const Lines lines = lines_of("parallel17");
  const Logs logs = read_texts({text_of(lines, place_of(lines, "GC(2) Metaspace"))});
  const LoggedRun& run = logs.runs.at(0);
  EXPECT_EQ(run.collections.at(0).sizes, Sizes::heap_only);
  EXPECT_EQ(sizes_of(run.collections.at(1)), sizes_of(recorded("parallel17").collections.at(3)));
  EXPECT_FALSE(run.from_jvm_start);
  EXPECT_THAT(logs.caveats, ElementsAre(HasSubstr("1 entry that is cut (gc.log.9:1)")));
}

TEST_F(RecordedLogs, LinesThatAreCutOrWrappedGiveNoWrongSizeAndAreNamed) {
  for (const std::string name : {"serial8", "cms8", "serial17-refuses", "serial11-refuses"}) {
    const LoggedRun whole = recorded(name);
    std::vector<std::string> right;
    std::ranges::transform(whole.collections, std::back_inserter(right), sizes_of);
    for (std::size_t width = 70; width < 220; width += 3) {
      for (const bool wrap : {false, true}) {
        SCOPED_TRACE(fmt::format("{} at {}, wrapped: {}", name, width, wrap));
        const Logs logs = read_rewritten(name, [&](const std::string& line) {
          std::string text = line.substr(0, width);
          for (std::size_t i = width; wrap && i < line.size(); i += width) text += '\n' + line.substr(i, width);
          return text;
        });
        ASSERT_EQ(logs.runs.size(), 1U);
        const LoggedRun& run = logs.runs[0];
        for (const LoggedCollection& each : run.collections) {
          if (each.has_sizes()) {
            ASSERT_THAT(right, Contains(sizes_of(each)));
          }
        }
        if (kinds_of(run) != kinds_of(whole) || !std::ranges::all_of(run.collections, &LoggedCollection::has_sizes)) {
          ASSERT_THAT(logs.caveats, Contains(HasSubstr(" cut (gc.log.9:")));
        }
      }
    }
  }
}

TEST_F(RecordedLogs, LinesWithOtherTagsAreNotStrange) {
  const std::string other = "[2031-03-03T09:10:11.123+0100][info][safepoint] Leaving safepoint region\n";
  EXPECT_THAT(read_texts({other + text_of(lines_of("decorated-1"))}).caveats, IsEmpty());
}

TEST_F(RecordedLogs, AnOutOfMemoryErrorInTheSameFileIsNoted) {
  const std::string log = text_of(lines_of("serial17-refuses"));
  EXPECT_EQ(read_texts({log}).runs.at(0).stated_error, StatedError::none);
  EXPECT_EQ(read_texts({log + "java.lang.OutOfMemoryError: Java heap space\n"}).runs.at(0).stated_error,
            StatedError::heap_space);
}

TEST_F(RecordedLogs, OtherCollectorsAreRefusedByNameWithOrWithoutTheirHeader) {
  for (const auto& [name, collector] :
       {std::pair{"z-17", "ZGC"}, {"z-25", "ZGC"}, {"shenandoah-25", "Shenandoah"}, {"epsilon-17", "Epsilon"}}) {
    const Lines lines = lines_of(name);
    for (const std::string& text : {text_of(lines), text_of(lines, lines.size() - 2)}) {
      EXPECT_THAT([&] { read_texts({text}); },
                  ThrowsMessage<InputError>(
                      AllOf(HasSubstr(fmt::format("a log of {};", collector)), HasSubstr("gcsim record"))))
          << text;
    }
  }
}

}  // namespace
}  // namespace gcsim
