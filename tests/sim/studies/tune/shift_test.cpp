#include "sim/studies/tune/shift.h"

#include <gtest/gtest.h>

#include "sim/scenario/scenario_file.h"
#include "sim/studies/tune/goal.h"
#include "sim/studies/tune/tried_runs.h"
#include "tests/support/workspace.h"

namespace gcsim {
namespace {

// The difference that a shift makes to a measure.
double added_by(const ProgramShift& shift, const std::string& scenario, const AnyMeasure& measure) {
  Engine engine(2);
  TriedRuns runs(ScenarioFile::parse(scenario, "s.json").read(), engine);
  const OptionList options{"-XX:+UseSerialGC", "-Xms64m", "-Xmx64m"};
  const auto run = [&](const ProgramShift& by) { return runs.get(std::array{WantedRun{options, by}}, 2).front(); };
  const double plain = GoalColumn(measure).of(*run({}));
  return GoalColumn(measure).of(*run(shift)) - plain;
}

constexpr ProgramShift kShift{.more_alive = 3 * kMiB, .delay = 5 * kMiB};

TEST(ShiftedProgram, AllocatesItsAdditionsAndAllThatARecordingDid) {
  EXPECT_EQ(added_by(kShift, R"({"workload": {"trace": "bundled:carts"}})", kMeasures.allocated), (8 * kMiB).count);
}

TEST(ShiftedProgram, MayHaveItsShortLivedObjectsFolded) {
  constexpr const char* kChurn =
      R"({"workload": {"allocate": "60m", "size": 48, "objects": {"share": "2%", "lifetime": "1m"}}})";
  EXPECT_EQ(added_by(kShift, kChurn, kMeasures.allocated), (8 * kMiB).count);
  EXPECT_EQ(added_by(kShift, R"({"workload": {"allocate": "1m", "size": 48}})", kMeasures.allocated), (8 * kMiB).count);
}

TEST(ShiftedProgram, KeepsOnlyWhatIsToBeAliveAndThePointersOfTheProgram) {
  const Workspace workspace;
  write_file("t.gctrace", "gctrace 1\nalloc 1 64 1\nalloc 2 4096 0\nstore 1 0 2\ndrop 2\nalloc 3 64 0\ndrop 3\ngc\n");
  EXPECT_EQ(added_by(kShift, R"({"workload": {"trace": "t.gctrace"}})", kMeasures.marked), (3 * kMiB).count);
}

}  // namespace
}  // namespace gcsim
