#include <csignal>
#include <map>

#include <gmock/gmock.h>

#include "tests/sim/recorder/recording_testing.h"

namespace gcsim {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::HasSubstr;

// Records Awkward.java.
class AwkwardPrograms : public RecordingTest {
 protected:
  void expect_whole(const CommandResult& result, const std::string& output = "done\n") {
    EXPECT_EQ(result.status, 0) << result.err;
    EXPECT_EQ(result.out, output);
    read_trace();
    EXPECT_FALSE(info_.partial);
  }

  // The most arrays of garbage that are held or pointed at, at one time.
  [[nodiscard]] std::size_t most_garbage_alive() const {
    const std::vector<std::uint64_t> garbage = ids_of_size(kGarbageBytes);
    std::map<std::uint64_t, std::map<std::uint32_t, std::uint64_t>> slots;
    std::map<std::uint64_t, int> uses;
    std::size_t live = 0;
    std::size_t most = 0;
    const auto use = [&](std::uint64_t id, int change) {
      if (!std::ranges::binary_search(garbage, id)) return;
      live -= uses[id] > 0 ? 1 : 0;
      live += (uses[id] += change) > 0 ? 1 : 0;
      most = std::max(most, live);
    };
    for (const Event& event : events_) {
      if (has_shape(event.kind) || event.kind == EventKind::hold) use(event.subject, 1);
      if (event.kind == EventKind::drop) use(event.subject, -1);
      if (event.kind != EventKind::store) continue;
      use(event.operand, 1);
      use(std::exchange(slots[event.subject][event.detail], event.operand), -1);
    }
    return most;
  }

  // Something that has pointed at the object, or 0.
  [[nodiscard]] std::uint64_t source_of(std::uint64_t id) const {
    const auto found = std::ranges::find_if(
        events_, [&](const Event& event) { return event.kind == EventKind::store && event.operand == id; });
    return found != events_.end() ? found->subject : 0;
  }

  // The first thing that the slot has pointed at, or 0.
  [[nodiscard]] std::uint64_t target_of(std::uint64_t id, std::uint32_t slot) const {
    const auto found = std::ranges::find_if(events_, [&](const Event& event) {
      return event.kind == EventKind::store && event.subject == id && event.detail == slot;
    });
    return found != events_.end() ? found->operand : 0;
  }
};

TEST_F(AwkwardPrograms, AHeapDumpLeavesTheProgramRunningAndTheDeadDead) {
  expect_whole(record_class("Awkward dump"));
  EXPECT_TRUE(fs::exists("heap.hprof"));
  EXPECT_EQ(ids_of_size(kGarbageBytes).size(), 310);
  EXPECT_LT(most_garbage_alive(), 5);
  EXPECT_NE(source_of(ids_of_size(kEntryBytes).back()), 0);
}

TEST_F(AwkwardPrograms, GarbageDiesOnTimeBesideAThreadThatIsInJniCriticalSections) {
  expect_whole(record_class("Awkward compress", "-o t.gctb", "-Xcheck:jni"));
  EXPECT_EQ(ids_of_size(kGarbageBytes).size(), 3000);
  EXPECT_LT(most_garbage_alive(), 5);
}

TEST_F(AwkwardPrograms, OldObjectsDieOnTimeWhenTheJvmsOwnEdenIsSmallerThanAStep) {
  expect_whole(record_class("Awkward queue", "--no-graph --eden 8m -o t.gctb", "-Xms64m -Xmn1m"));
  const std::size_t per_step = info_.death_granularity.count / kGarbageBytes;
  EXPECT_LT(most_garbage_alive(), 500 + per_step);
}

TEST_F(AwkwardPrograms, AChildJvmWithTheSameOptionsRunsUnrecordedAndKeepsItsFiles) {
  expect_whole(record_class("Awkward fork", "-o t.gctb", "-Xcheck:jni"), "done\nchild 0\ndone\n");
  gcsim_ = "_JAVA_OPTIONS=-XX:+UseG1GC " + gcsim_;
  expect_whole(record_class("Awkward fork"), "done\nchild 0\ndone\n");
  EXPECT_EQ(read_file("own"), "");
}

TEST_F(AwkwardPrograms, ObjectsOfAClassThatWasNotLinkedAtTheStartHaveTheirPointers) {
  expect_whole(record_class("Awkward archived", "-o t.gctb", "-Xcheck:jni"));
  const std::uint64_t name = target_of(source_of(ids_of_size(kEntryBytes).back()), 1);
  ASSERT_NE(name, 0);
  EXPECT_NE(target_of(name, 0), 0);
}

TEST_F(AwkwardPrograms, TheProgramRunsUnderSerialWhereverAnotherCollectorIsChosen) {
  const std::string options = "-XX:+UnlockExperimentalVMOptions -XX:-UseSerialGC -XX:+UseZGC -Dmine=kept";
  write_file("options", options);
  write_file("parallel", "-XX:+UseParallelGC -XX:-UseTLAB -Dmine=kept");
  write_file("whole", fmt::format("{} -cp '{}' Awkward describe", options, GCSIM_PROBE_CLASSES));
  write_file("path", ". -XX:+AggressiveHeap -Dmine=kept");
  write_file("flags", "+UnlockExperimentalVMOptions\n+UseEpsilonGC\n");
  for (const char* const arguments :
       {"@parallel", "@whole", "-cp @path", "-XX:VMOptionsFile=options", "-XX:Flags=flags -Dmine=kept"}) {
    SCOPED_TRACE(arguments);
    expect_whole(record_class("Awkward describe", "-o t.gctb", arguments), "Copy\nkept null\ndone\n");
  }
  for (const std::string variable : {"JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"}) {
    SCOPED_TRACE(variable);
    gcsim_ = fmt::format("{}='{}' '{}'", variable, options, GCSIM_PROGRAM);
    expect_whole(record_class("Awkward describe"),
                 fmt::format("Copy\nkept {}\ndone\n", variable == "_JAVA_OPTIONS" ? options : "null"));
  }
}

TEST_F(AwkwardPrograms, AnInstallationWhosePathHasAnEqualsSignRecordsAndLetsChildrenRun) {
  fs::create_directory("version=1");
  fs::copy_file(GCSIM_PROGRAM, "version=1/gcsim");
  fs::copy_file(find_agent(fs::path(GCSIM_PROGRAM).parent_path()), "version=1/libgcsim_agent.so");
  gcsim_ = "./version=1/gcsim";
  expect_whole(record_class("Awkward fork"), "done\nchild 0\ndone\n");
}

TEST_F(AwkwardPrograms, WithSigchldIgnoredAFailureIsStillSeen) {
  ASSERT_EQ(record_class("Awkward idle").status, 0);
  const std::string older = read_file("t.gctb");
  gcsim_ = "env --ignore-signal=CHLD " + gcsim_;
  const CommandResult result = record("throw");
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(result.err, HasSubstr("to partial-1-t.gctb"));
  EXPECT_TRUE(read_file("t.gctb") == older);
}

TEST_F(AwkwardPrograms, AnySignalGoesToTheProgramAndGcsimStaysToFinishTheTrace) {
  for (const int signal : {SIGUSR1, SIGALRM, SIGRTMIN + 1}) {
    SCOPED_TRACE(signal);
    const CommandResult result = record(fmt::format("{} gcsim", signal));
    EXPECT_EQ(result.status, 128 + signal);
    EXPECT_THAT(result.err, AllOf(HasSubstr("gcsim: recorded"), HasSubstr("the trace is partial")));
  }
}

}  // namespace
}  // namespace gcsim
