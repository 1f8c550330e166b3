#include "sim/recorder/trace_limits.h"

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "model/config/jdks/jdk8.h"
#include "sim/recorder/bundled_trace.h"
#include "sim/traces/open_trace.h"
#include "tests/sim/studies/study_testing.h"

namespace gcsim {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

std::vector<std::string> caveats_on(const std::string& jvm, const Jdk& simulated = kJdk8) {
  return trace_caveats({.notes = {{"jvm", jvm}}}, "t.gctb", simulated);
}

TEST(TraceCaveats, ARecordingFromAnotherJdkNamesBoth) {
  EXPECT_THAT(caveats_on("OpenJDK 64-Bit Server VM 25.0.2+10-LTS", kJdk7),
              ElementsAre("The program was recorded on JDK 25, so only the collectors are JDK 7's. On that JDK it may "
                          "allocate differently."));
  for (const std::string version : {"21", "21+35-2513", "21-ea+5", "21-beta+5", "21.0.10-internal-adhoc"}) {
    EXPECT_THAT(caveats_on("Java HotSpot(TM) 64-Bit Server VM " + version), ElementsAre(HasSubstr("on JDK 21,")));
  }
  EXPECT_THAT(caveats_on("OpenJDK 64-Bit Server VM"), ElementsAre(HasSubstr("a JVM of unknown version")));
  EXPECT_THAT(trace_caveats(open_trace(file_of_trace("bundled:carts"))->info(), "bundled:carts", kJdk8),
              ElementsAre(HasSubstr("on JDK 17,")));
}

TEST(TraceCaveats, AWholeTraceOfTheSimulatedJdkOrOfNoJvmHasNone) {
  EXPECT_THAT(caveats_on("Java 1.8.0_472"), IsEmpty());
  EXPECT_THAT(trace_caveats({}, "t.gctb", kJdk8), IsEmpty());
  EXPECT_THAT(trace_caveats({.partial = true}, "t.gctb", kJdk8), ElementsAre(HasSubstr("t.gctb is partial")));
}

class TraceLimits : public testing::Test {
 protected:
  static void write_recording(const std::string& head, const std::string& tail = "") {
    write_file("t.gctrace", "gctrace 1\n" + head + "\nalloc 1 16 0\n" + tail);
    write_file("s.json", R"({"flags": "-XX:+UseSerialGC", "workload": {"trace": "t.gctrace"}})");
  }

  Workspace workspace_;
};

TEST_F(TraceLimits, AnEdenTooSmallForTheDeathsIsRefusedWithHowToRecordForIt) {
  write_recording("#@ death_granularity_bytes 393216");
  for (const char* const command : {"run", "compare", "minheap"}) {
    const CommandResult result = run_gcsim({command, "s.json", "-Xmn2m"});
    EXPECT_EQ(result.status, 2);
    EXPECT_THAT(result.err, AllOf(HasSubstr("at least 3m"), HasSubstr("`gcsim record --eden 1664k`")));
  }
  EXPECT_FALSE(std::filesystem::exists("results"));
}

TEST_F(TraceLimits, TheDefaultGranularityServesXmn4mUnderEveryCollector) {
  write_recording("#@ death_granularity_bytes 393216");
  EXPECT_THAT(succeed({"compare", "s.json", "-Xmn4m"}).out, Not(HasSubstr("Caveat")));
}

TEST_F(TraceLimits, AnEdenThatShrinksLaterIsNotedAndAtLastRefused) {
  // Without a goal for throughput, the adaptive policy shrinks this eden of 256m after each collection.
  const auto run_allocating = [](int gigabytes) {
    std::string events;
    for (int id = 2; id < 256 * gigabytes; ++id) events += fmt::format("alloc {0} 4194304 0\ndrop {0}\n", id);
    write_recording("#@ death_granularity_bytes 31457280", events);
    return run_gcsim({"run", "s.json", "--set", "collector=parallel", "-Xms8m", "-XX:InitialHeapSize=1g", "-Xmx1g",
                      "-XX:GCTimeRatio=0", "--no-report", "-o", std::to_string(gigabytes)});
  };
  EXPECT_EQ(run_allocating(1).err, "");
  EXPECT_EQ(run_allocating(4).status, 0);
  EXPECT_THAT(read_file("4/manifest.json"), HasSubstr("shrank eden below the 240m"));
  const CommandResult refused = run_allocating(30);
  EXPECT_EQ(refused.status, 2);
  EXPECT_THAT(refused.err, HasSubstr("needs an eden of at least 240m"));
}

TEST_F(TraceLimits, MinheapStopsAtTheSmallestEdenThatTheTraceServesAndSaysSo) {
  write_recording("#@ death_granularity_bytes 393216");
  const CommandResult result = run_gcsim({"minheap", "s.json"});
  EXPECT_THAT(result.out, AllOf(testing::StartsWith("This recording cannot tell"), HasSubstr("-Xmx12m")));
  EXPECT_THAT(result.out, testing::ContainsRegex("smaller\\s+heap\\s+may\\s+do"));
}

TEST_F(TraceLimits, ResultsKeepSayingWhatTheTraceLeavesOut) {
  write_recording("#@ lifetimes_only", "#@ partial\n");
  const auto has_both = AllOf(HasSubstr("lifetimes"), HasSubstr("partial"));
  EXPECT_THAT(succeed({"run", "s.json", "-o", "r"}).out, has_both);
  EXPECT_THAT(read_file("r/manifest.json"), has_both);
  EXPECT_THAT(succeed({"run", "s.json", "-o", "r"}).out, has_both);  // Resumed, so the trace is not replayed.
}

TEST_F(TraceLimits, TheBundledRecordingRunsFromACopyOfItsScenarioInAnyFolder) {
  write_file("mine/carts.json", run_gcsim({"examples", "recorded-carts"}).out);
  succeed({"run", "mine/carts.json", "-o", "r"});
  EXPECT_THAT(column_of("r/runs.csv", "outcome"), ElementsAre("completed"));
  EXPECT_GT(std::stoi(column_of("r/runs.csv", "young_collections").at(0)), 10);
}

}  // namespace
}  // namespace gcsim
