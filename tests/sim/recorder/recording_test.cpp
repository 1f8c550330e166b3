#include "sim/recorder/recording.h"

#include <map>
#include <set>

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "model/base/ids.h"
#include "model/base/input_error.h"
#include "model/config/resolve.h"
#include "sim/recorder/java_command.h"
#include "sim/system/json/quantities.h"
#include "tests/sim/cli/run_gcsim.h"
#include "tests/sim/recorder/recording_testing.h"
#include "tests/sim/recorder/strict_heap.h"
#include "tests/support/tools.h"
#include "tests/support/workspace.h"

namespace gcsim {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;
using testing::ThrowsMessage;
using Strings = std::vector<std::string>;

TEST(JavaCommand, TheAgentComesAfterTheUsersOptionsAndBeforeTheProgram) {
  for (const Strings& program : {Strings{"Main", "-XX:+UseG1GC", "@data"}, Strings{"-jar", "app.jar"},
                                 Strings{"-m", "app/app.Main"}, Strings{"--module=app"}}) {
    Strings command{"/jdk/bin/java", "-cp", "classes", "-XX:+UseZGC", "-Xmx1g"};
    command.insert(command.end(), program.begin(), program.end());
    const Strings changed = with_agent(command, "/agent.so", {3, 4, 5}).command;
    EXPECT_THAT(Strings(changed.begin(), changed.begin() + 5),
                ElementsAre("/jdk/bin/java", "-cp", "classes", "-Xmx1g", "-XX:+UseSerialGC"));
    const auto agent = std::ranges::find(changed, "-agentpath:/agent.so=3,4,5,1,0");
    ASSERT_NE(agent, changed.end());
    EXPECT_EQ(Strings(agent + 1, changed.end()), program);
  }
}

TEST(JavaCommand, OptionsBetweenDashJarAndTheFileAreTheJvms) {
  const Strings changed = with_agent({"java", "-jar", "-XX:+UseG1GC", "-Xmx1g", "app.jar"}, "/agent.so", {}).command;
  EXPECT_THAT(changed, Not(Contains("-XX:+UseG1GC")));
  EXPECT_EQ(changed.at(1), "-Xmx1g");
  EXPECT_THAT(Strings(changed.end() - 2, changed.end()), ElementsAre("-jar", "app.jar"));
}

TEST(JavaCommand, AScriptIsRefusedWithTheWayRoundIt) {
  EXPECT_THAT([] { with_agent({"./gradlew"}, "/agent.so", {}); },
              ThrowsMessage<InputError>(HasSubstr("give the `java` command that it runs")));
}

TEST(FindAgent, LooksBesideTheProgramAndInTheInstallationAndOtherwiseSaysWhatToInstall) {
  const Workspace workspace;
  EXPECT_THAT([] { find_agent("usr/bin"); }, ThrowsMessage<std::runtime_error>(HasSubstr("default-jdk-headless")));
  write_file("usr/lib/gcsim/libgcsim_agent.so", "");
  EXPECT_EQ(find_agent("usr/bin"), "usr/lib/gcsim/libgcsim_agent.so");
  write_file("usr/bin/libgcsim_agent.so", "");
  EXPECT_EQ(find_agent("usr/bin"), "usr/bin/libgcsim_agent.so");
}

TEST(RecordCommand, BadUsageIsRefusedBeforeAnythingRuns) {
  EXPECT_THAT(run_gcsim({"record", "-o", "t.gctb", "java", "Main"}).err, HasSubstr("put `--` before the command"));
  const CommandResult result = run_gcsim({"record", "--eden", "4", "-o", "t.gctb", "--", "java", "Main"});
  EXPECT_EQ(result.status, 2);
  EXPECT_THAT(result.err, HasSubstr("--eden: expected a size of at least 64k"));
}

TEST_F(RecordingTest, ATraceHasTheProgramsObjectsPointersReferencesThreadsAndTime) {
  const CommandResult result = record("allocate", "--eden 3m -o t.gctb", "-XX:+UseG1GC");
  ASSERT_EQ(result.status, 0) << result.err;
  read_trace();
  EXPECT_EQ(info_.death_granularity, 384 * kKiB);
  EXPECT_FALSE(info_.partial || info_.lifetimes_only);
  const std::vector<std::uint64_t> entries = ids_of_size(kEntryBytes);
  const std::vector<std::uint64_t> garbage = ids_of_size(kGarbageBytes);
  ASSERT_EQ(entries.size(), 100);
  ASSERT_EQ(garbage.size(), 1000);

  std::map<std::uint64_t, std::uint64_t> thread_of;
  std::map<std::uint64_t, ReferenceKind> reference_to;
  std::map<std::uint32_t, std::uint64_t> table;
  std::set<std::uint64_t> ended;
  std::uint64_t thread = 0;
  std::uint64_t longest_work = 0;
  const std::uint64_t table_id = ids_of_size(kTableBytes).back();
  for (const Event& event : events_) {
    if (event.kind == EventKind::thread) thread = event.subject;
    if (event.kind == EventKind::exit) ended.insert(thread);
    if (has_shape(event.kind)) thread_of[event.subject] = thread;
    if (event.kind == EventKind::ref) reference_to[event.operand] = ReferenceDetail::of(event).kind;
    if (event.kind == EventKind::store && event.subject == table_id) table[event.detail] = event.operand;
    if (event.kind == EventKind::work) longest_work = std::max(longest_work, event.subject);
  }
  EXPECT_EQ(table.at(59), 0);
  EXPECT_EQ(table.at(60), entries[60]);
  EXPECT_EQ(reference_to.at(entries[97]), ReferenceKind::weak);
  EXPECT_EQ(reference_to.at(entries[98]), ReferenceKind::soft);
  EXPECT_EQ(reference_to.at(entries[99]), ReferenceKind::phantom);
  EXPECT_EQ(reference_to.at(table.at(3)), ReferenceKind::final);
  EXPECT_EQ(thread_of[entries[0]], 0);
  EXPECT_NE(thread_of[garbage[0]], 0);
  EXPECT_THAT(ended, Contains(thread_of[garbage[0]]));
  EXPECT_GE(longest_work, 50'000'000);  // The sleep.
  EXPECT_EQ(count(EventKind::gc), 1);
}

TEST_F(RecordingTest, ATraceHasItsClassesItsProcessorsAndTheCostOfAPage) {
  ASSERT_EQ(record("allocate", "-o t.gctb", "-XX:ActiveProcessorCount=3").status, 0);
  read_trace();
  std::vector<std::uint64_t> classes;
  for (const Event& event : events_) {
    if (event.kind == EventKind::classes) classes.push_back(event.subject);
  }
  ASSERT_GE(classes.size(), 2U);
  EXPECT_GT(classes.front(), 300U);
  EXPECT_GT(classes.back(), classes.front());
  EXPECT_EQ(info_.processors, 3U);
  EXPECT_GT(info_.page_cost, Picoseconds{});
}

TEST_F(RecordingTest, WithoutTheGraphOnlyLifetimesAreLeft) {
  ASSERT_EQ(record("allocate", "--no-graph --eden 1m -o t.gctrace.zst").status, 0);
  read_trace("t.gctrace.zst");
  EXPECT_TRUE(info_.lifetimes_only);
  EXPECT_EQ(info_.death_granularity, 256 * kKiB);
  EXPECT_EQ(count(EventKind::store) + count(EventKind::ref), 0);
  StrictHeap heap;
  for (const Event& event : events_) heap.apply(event);
  const std::set<std::uint64_t> alive = heap.reachable();
  const auto is_alive = [&](std::uint64_t id) { return alive.contains(id); };
  EXPECT_EQ(std::ranges::count_if(ids_of_size(kEntryBytes), is_alive), 40);
  EXPECT_EQ(std::ranges::count_if(ids_of_size(kGarbageBytes), is_alive), 0);
}

TEST_F(RecordingTest, AProgramWithManyLiveObjectsGetsALongerStepAndServesNoSmallEden) {
  for (const std::string name : {"t.gctb", "t.gctrace.zst"}) {
    const CommandResult result = record("hoard", "-o " + name);
    ASSERT_EQ(result.status, 0) << result.err;
    const Bytes eden = smallest_eden_for(info_of_trace(name).value());
    EXPECT_GT(eden, kFirstSmallestEden);
    EXPECT_THAT(result.err, HasSubstr(fmt::format("simulated with an eden of {} or more", spell(eden))));
    read_trace(name);
    EXPECT_EQ(ids_of_size(kGarbageBytes).size(), 50'000);
    const CommandResult run = run_gcsim({"run", name, "-XX:+UseSerialGC", "-Xmx64m", "-Xmn4m", "-o", "r"});
    EXPECT_EQ(run.status, 2);
    EXPECT_THAT(run.err, HasSubstr(fmt::format("needs an eden of at least {}", spell(eden))));
  }
}

TEST_F(RecordingTest, ArgumentsStreamsAndExitStatusPassThrough) {
  const CommandResult result = record("echo '[a,b]' '' --help -- -o", "-o t.gctb", "-Xmx32m");
  EXPECT_EQ(result.status, 7);
  EXPECT_EQ(result.out, "[echo, [a,b], , --help, --, -o]!\n");
  EXPECT_THAT(result.err, AllOf(HasSubstr("complaint\n"), Not(HasSubstr("partial"))));
}

TEST_F(RecordingTest, AnUncaughtExceptionMakesTheTracePartial) {
  EXPECT_EQ(record("throw").status, 1);
  read_trace();
  EXPECT_TRUE(info_.partial);
}

TEST_F(RecordingTest, WhicheverProcessIsSignalledTheTraceSoFarIsUsableAndPartial) {
  for (const auto& [victim, status] : {std::pair{"KILL self", 137}, {"TERM gcsim", 143}, {"KILL gcsim", 137}}) {
    SCOPED_TRACE(victim);
    std::filesystem::remove("t.gctb");
    EXPECT_EQ(record(victim).status, status);
    read_trace();
    EXPECT_TRUE(info_.partial);
    EXPECT_GT(count(EventKind::array), 0);
  }
}

TEST_F(RecordingTest, TheProgramEndsIfGcsimIsKilledButRunsOnIfTheTraceCannotBeWritten) {
  const auto output_of = [](std::string_view limits, std::string_view probe_arguments) {
    return run_tool(fmt::format("{} '{}' record -o t.gctb -- {} -XX:-UsePerfData -cp '{}' Probe {}", limits,
                                GCSIM_PROGRAM, java(), GCSIM_PROBE_CLASSES, probe_arguments))
        .output;
  };
  EXPECT_THAT(output_of("", "KILL gcsim"), Not(HasSubstr("still running")));
  EXPECT_THAT(output_of("trap '' XFSZ; ulimit -f 1;", "serve"),
              AllOf(HasSubstr("runs on without it"), HasSubstr("still running"), HasSubstr("File too large")));
}

TEST_F(RecordingTest, AnOlderTraceGivesWayOnlyToAWholeOne) {
  write_file("t.gctb", "older");
  EXPECT_THAT(record("throw").err, HasSubstr("to partial-1-t.gctb"));
  EXPECT_EQ(read_file("t.gctb"), "older");
  EXPECT_EQ(record("allocate").status, 0);
  read_trace();
  EXPECT_FALSE(info_.partial);
  read_trace("partial-1-t.gctb");
  EXPECT_TRUE(info_.partial);
  EXPECT_FALSE(std::filesystem::exists("partial-2-t.gctb"));
}

TEST_F(RecordingTest, AFileThatIsNoTraceIsNeverLost) {
  const std::string scenario = R"({"flags": "-Xmx8m"})";
  write_file("study.json", scenario);
  std::filesystem::create_symlink("study.json", "link.gctb");
  for (const char* const options : {"-o study.json", "-o link.gctb"}) EXPECT_EQ(record("echo", options).status, 2);
  EXPECT_EQ(read_file("study.json"), scenario);

  write_file("t.gctb", scenario);
  EXPECT_THAT(record("echo").err, HasSubstr("which is now earlier-1-t.gctb"));
  EXPECT_EQ(read_file("earlier-1-t.gctb"), scenario);
  EXPECT_THAT(record("shapes").err, Not(HasSubstr("earlier")));
}

TEST_F(RecordingTest, AMistypedClassLosesNoOlderRecording) {
  ASSERT_EQ(record("shapes").status, 0);
  const std::string older = read_file("t.gctb");
  EXPECT_THAT(record_class("NoSuchClass").err, HasSubstr("java ended with status 1"));
  EXPECT_TRUE(read_file("earlier-1-t.gctb") == older);
}

TEST_F(RecordingTest, ARecordingIsSimulatedOnItsOwnJdkUnlessAnotherIsNamed) {
  ASSERT_EQ(record("allocate").status, 0);
  read_trace();
  ASSERT_GE(info_.jdk, 11);
  ASSERT_EQ(run_gcsim({"run", "t.gctb", "-XX:+UseSerialGC", "-Xmx64m", "--no-report", "-o", "own"}).status, 0);
  EXPECT_THAT(read_file("own/manifest.json"), HasSubstr(fmt::format("\"jdk\": {}", nearest_jdk(*info_.jdk).version)));
  ASSERT_EQ(run_gcsim({"run", "t.gctb", "--set", "jdk=8", "-Xmx64m", "--no-report", "-o", "r"}).status, 0);
  EXPECT_THAT(read_file("r/manifest.json"),
              testing::ContainsRegex("recorded on JDK [1-9][0-9], so only the collectors are JDK 8's"));
}

// The probe prints the bytes that the JVM counted for the objects that it makes from one array of garbage to the next.
TEST_F(RecordingTest, UnderTheRecordedJvmsOwnLayoutShapesHaveTheirTrueSizes) {
  const std::string lenient = "-XX:+IgnoreUnrecognizedVMOptions";
  for (const std::string option :
       {"-XX:+UseCompressedOops", "-XX:-UseCompressedOops", "-XX:+UseCompactObjectHeaders"}) {
    SCOPED_TRACE(option);
    const CommandResult result = record("shapes", "-o t.gctb", fmt::format("-Xint {} {}", lenient, option));
    ASSERT_EQ(result.status, 0) << result.err;
    read_trace();
    const ObjectLayout layout =
        resolve_jvm(Strings{"-XX:+UseSerialGC", lenient, option}, nearest_jdk(info_.jdk.value())).setup.layout;
    const std::vector<std::uint64_t> marks = ids_of_size(kGarbageBytes);
    ASSERT_GE(marks.size(), 2);
    Bytes between;
    for (const Event& event : events_) {
      if (event.subject >= marks[marks.size() - 2] && event.subject <= marks.back())
        between += allocated_by(event, layout);
    }
    EXPECT_EQ(std::to_string(between.count) + '\n', result.out);
  }
}

TEST_F(RecordingTest, ShapesAndPointersAreTheSameWhateverTheRecordedJvmsLayout) {
  for (const char* const options : {"-Xmx32g", "-XX:ObjectAlignmentInBytes=16", "-Xmx8g",
                                    "-XX:+IgnoreUnrecognizedVMOptions -XX:+UseCompactObjectHeaders"}) {
    SCOPED_TRACE(options);
    ASSERT_EQ(record("allocate", "-o t.gctb", fmt::format("-Xms32m {}", options)).status, 0);
    read_trace();
    const Event store{ids_of_size(kTableBytes).back(), ids_of_size(kEntryBytes).at(60), 60, EventKind::store};
    EXPECT_TRUE(spell(events_).find(spell({store})) != std::string::npos);
  }
}

TEST_F(RecordingTest, AJvmThatDoesNotStartLeavesAnOlderTraceAlone) {
  write_file("t.gctb", "older");
  const CommandResult result = record("allocate", "-o t.gctb", "-XX:+NoSuchFlag");
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(result.err, HasSubstr("nothing was recorded"));
  EXPECT_EQ(read_file("t.gctb"), "older");
}

TEST_F(RecordingTest, ATraceThatCannotBeWrittenIsFoundBeforeTheProgramRuns) {
  for (const char* const options : {"-o missing/t.gctb", "-o t.txt"}) {
    const CommandResult result = record("echo", options);
    EXPECT_NE(result.status, 0);
    EXPECT_EQ(result.out, "");
  }
}

}  // namespace
}  // namespace gcsim
