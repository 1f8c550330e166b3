#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include "model/config/jdks/jdks.h"
#include "model/config/resolve.h"
#include "sim/logs/infer_setup.h"
#include "sim/logs/read_logs.h"
#include "sim/studies/fit/fit.h"
#include "sim/studies/fit/fitted_program.h"
#include "sim/studies/fit/g1_options.h"
#include "tests/sim/studies/study_testing.h"
#include "tests/support/csv_table.h"
#include "tests/support/workspace.h"

namespace gcsim {
namespace {

class G1Fit : public ::testing::Test {
 protected:
  static std::string recorded(const std::string& name) { return source_path("tests/sim/logs/g1/" + name + ".log.zst"); }

  static nlohmann::json fit(const std::string& log) {
    const CommandResult result = run_gcsim({"fit", log, "--overwrite", "-o", "fitted.json"});
    EXPECT_EQ(result.status, 0) << result.err;
    return nlohmann::json::parse(read_file("fitted.json"));
  }

  static std::vector<std::string> flags_fitted_to(const std::string& options) {
    write_file("real.json", fmt::format(R"({{"jdk": 21, "flags": "-XX:+UseG1GC -Xms128m -Xmx128m {}", "workload":
        {{"size": "4k", "rate": "500m/s", "allocate": "1g", "objects": {{"share": "8%", "lifetime": {{"mean": "300m"}}}}}}}})",
                                        options));
    succeed({"run", "real.json", "--no-report", "--overwrite", "-o", "real"});
    const LoggedRun run = read_logs(std::vector<std::string>{"real/gc.log"}).runs.at(0);
    return fit_jvm(run, setup_of(run, {})).options;
  }

 private:
  Workspace workspace_;
};

// `scripts/validate-fit logs` does the same for the other JDKs.
TEST_F(G1Fit, RepeatsARealLogUnderItsOwnFlags) {
  const nlohmann::json scenario = fit(recorded("steady17"));
  EXPECT_EQ(scenario["jdk"], 17);
  EXPECT_THAT(scenario["flags"], testing::ElementsAre("-Xms128m", "-Xmx128m", "-XX:+UseG1GC"));
  succeed({"log", recorded("steady17"), "--no-report", "-o", "log"});
  succeed({"run", "fitted.json", "--no-report", "-o", "run"});
  const CsvTable log("log/runs.csv");
  const CsvTable run("run/runs.csv");
  for (const auto& [column, tolerance] : {std::pair{"young_collections", 0.15},
                                          {"promoted_bytes", 0.15},
                                          {"concurrent_cycles", 0.3},
                                          {"mixed_collections", 0.3}}) {
    EXPECT_NEAR(run.rows()[0].number(column).value() / log.rows()[0].number(column).value(), 1, tolerance) << column;
  }
  EXPECT_NEAR(run.rows()[0].number("humongous_allocations").value(), 30, 10);
}

TEST_F(G1Fit, OfAnOlderJdkIsForJdk17AndSaysSo) {
  LoggedRun run = read_logs(std::vector{recorded("steady8")}).runs.at(0);
  const LoggedSetup jvm = setup_of(run, {});
  for (LoggedCollection& each : std::span(run.collections).subspan(4)) each.follows_gap = true;
  Engine engine(1);
  const Fit fit = fit_scenario(std::move(run), jvm, "start", {}, engine);
  EXPECT_EQ(fit.setup.jdk.version, 17U);
  EXPECT_THAT(fit.caveats, testing::Contains(testing::HasSubstr("The log is of JDK 8, whose G1 gcsim does not model")));
}

TEST_F(G1Fit, TakesWhatWasPromotedToLastIfTheOldRegionsWereNeverCollected) {
  write_file("real.json", R"({"jdk": 21, "flags": "-XX:+UseG1GC -Xms512m -Xmx512m -Xmn8m", "workload": {"size": "4k",
      "phases": [{"allocate": "50m", "objects": {"share": "30%", "lifetime": "forever"}},
                 {"allocate": "100m", "objects": {"share": "6%", "lifetime": "forever"}}]}})");
  succeed({"run", "real.json", "--no-report", "-o", "real"});
  fit("real/gc.log");
  const auto promoted_in_larger_eden = [](const std::string& scenario) {
    succeed({"run", scenario, "-Xmn16m", "--no-report", "--overwrite", "-o", "run"});
    return CsvTable("run/runs.csv").rows()[0].number("promoted_bytes").value();
  };
  EXPECT_NEAR(promoted_in_larger_eden("fitted.json") / promoted_in_larger_eden("real.json"), 1, 0.25);
}

TEST(G1Costs, OfSlowCyclesDoNotSlowTheMarkingOfFullCollections) {
  using std::chrono::milliseconds;
  FittedProgram program;
  program.jvm.setup = resolve_jvm(std::vector<std::string>{"-XX:+UseG1GC"}, jdks().back()).setup;
  RunMeasures simulated;
  simulated.full_collections = simulated.completed_cycles = 1;
  simulated.in_full_collections = simulated.cycle_marking = milliseconds{10};
  RunMeasures logged = simulated;
  logged.cycle_marking = milliseconds{500};
  const CostTable before = program.cost_table();
  scale_costs(program, logged, simulated);
  EXPECT_EQ(program.cost_table().mark_object_g1, before.mark_object_g1 * 50);
  EXPECT_EQ(program.cost_table().mark_object_parallel, before.mark_object_parallel);
}

TEST_F(G1Fit, FindsTheFlagsThatTheLogShowsAndNoOthers) {
  using testing::UnorderedElementsAre;
  for (const std::string option :
       {"-Xmn24m", "-Xmn4m", "-XX:G1HeapRegionSize=2m", "-XX:InitiatingHeapOccupancyPercent=25"}) {
    EXPECT_THAT(flags_fitted_to(option), UnorderedElementsAre("-Xms128m", "-Xmx128m", "-XX:+UseG1GC", option));
  }
  EXPECT_THAT(flags_fitted_to(""), UnorderedElementsAre("-Xms128m", "-Xmx128m", "-XX:+UseG1GC"));
}

TEST_F(G1Fit, OfAnOlderJdkWithFailedEvacuationsIsForAJdkWithoutPreventivePauses) {
  const auto jdk_for = [](const std::string& name, bool fails) {
    LoggedRun run = read_logs(std::vector{recorded(name)}).runs.at(0);
    for (LoggedCollection& each : run.collections) each.promotion_failed = fails;
    const FittedJvm jvm = fit_jvm(run, setup_of(run, {}));
    EXPECT_EQ(stand_in_for(run, jvm).options, jvm.options);
    return stand_in_for(run, jvm).setup.jdk.version;
  };
  EXPECT_EQ(jdk_for("steady11", false), 17U);
  EXPECT_EQ(jdk_for("steady11", true), 21U);
  EXPECT_EQ(jdk_for("steady17", true), 17U);
}

TEST_F(G1Fit, NeedsMoreThanTheHeapsTotals) {
  EXPECT_THAT(run_gcsim({"fit", recorded("eventful21-totals"), "-o", "fitted.json"}).err,
              testing::HasSubstr("-Xlog:gc*"));
}

}  // namespace
}  // namespace gcsim
