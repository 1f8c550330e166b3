#include "sim/studies/fit/fitted_trial.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "model/config/resolve.h"
#include "sim/engine/engine.h"
#include "sim/scenario/jvm_options.h"
#include "sim/scenario/scenario_file.h"
#include "sim/studies/fit/scenario_text.h"

namespace gcsim {
namespace {

// With every kind of phase and of lifetime, and with numbers that the scenario must round.
FittedProgram awkward_program() {
  FittedProgram program{.name = "awkward", .jvm = {.options = {"-Xmx32m", "-Xmn2m", "-XX:+UseSerialGC"}}};
  program.jvm.setup = resolve_jvm(program.jvm.options).setup;
  for (const std::size_t behaviour : {0, 0, 1, 2, 1, 1, 2, 1}) {
    program.intervals.push_back({.allocated = 1'654'321.7,
                                 .seconds = 0.0123456,
                                 .scavenged = true,
                                 .survivors = 98'765,
                                 .promoted = 87'654,
                                 .behaviour = behaviour});
  }
  program.phases = {{.end = 2}, {.begin = 2, .end = 8, .behaviour = 1, .bursts = 2, .requested_collections = 2}};
  program.lifetimes = {
      .mean = {345'678.9, 2'345'678.9, 34'567'890.1},
      .shares = {{0.0712345, 0.0312345, 0, 0.00123456}, {0.1, 0.02, 0.0034567, 0}, {0, 0.3333333, 0.1, 0.05}},
      .alive_before = 456'789};
  program.costs.entry(&CostTable::copy_byte) = Picoseconds{123'456};
  program.corrections.survival = 1.0789;
  return program;
}

TEST(FittedTrial, IsTheVeryRunOfTheWrittenScenario) {
  const FittedProgram program = awkward_program();
  const Trial direct = trial_of(program);
  const Scenario written = ScenarioFile::parse(scenario_text(program), "fitted.json").read();
  EXPECT_TRUE(*direct.config == configure(written, request_of(written)).config);

  const Trial read_back{direct.config, std::make_shared<const WorkloadSource>(written.workload), written.seed,
                        direct.warm_up};
  Engine engine(1);
  const std::vector<TrialResult> results = engine.evaluate(std::vector{direct, read_back});
  ASSERT_EQ(engine.simulations(), 2);
  const auto figures = [](const RunMeasures& run) {
    return std::tuple{run.allocated_objects, run.allocated.count,       run.promoted.count,
                      run.survived.count,    run.left_after_full.count, run.end.count()};
  };
  EXPECT_EQ(figures(results[0].measures), figures(results[1].measures));
  EXPECT_EQ(results[0].measures.full_collections, 2);
}

}  // namespace
}  // namespace gcsim
