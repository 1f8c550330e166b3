#include "sim/studies/compare/weight_derivation.h"

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "sim/scenario/known_options.h"
#include "sim/studies/sweep/execution.h"
#include "tests/sim/studies/study_testing.h"
#include "tests/sim/studies/unknown_collector.h"

namespace gcsim {
namespace {

// What the runs of a plan stored, by run.
struct MemoryStore final : RunStore {
  void begin(std::uint64_t run) override { texts.at(run - 1).clear(); }
  void append(std::uint64_t run, Detail /*file*/, std::string_view text) override { texts.at(run - 1) += text; }
  void finish(std::uint64_t run, std::string_view row) override { texts.at(run - 1) += row; }
  void add_caveat(std::string_view /*warning*/) override {}

  std::vector<std::string> texts;
};

// Returns the number of simulations that the sweep took.
std::uint64_t expect_sweep_equals_lone_runs(const ScenarioFile& file) {
  const Plan plan = make_plan(file);
  std::vector<std::uint64_t> runs;
  Engine plain(1);
  Engine sharing(3, weight_derivation());
  MemoryStore alone;
  MemoryStore together;
  alone.texts = together.texts = std::vector<std::string>(plan.manifest.runs);
  for (std::uint64_t run = 1; run <= plan.manifest.runs; ++run) {
    runs.push_back(run);
    execute(plan, {&run, 1}, plain, alone, [](double /*done*/) {});
  }
  double done = 0;
  execute(plan, runs, sharing, together, [&](double now) { done = now; });
  EXPECT_NEAR(done, static_cast<double>(runs.size()), 1e-6);
  for (const std::uint64_t run : runs) EXPECT_TRUE(together.texts[run - 1] == alone.texts[run - 1]) << "run " << run;
  return sharing.simulations();
}

TEST(SharedWork, GivesEachOfAllWeightsItsOwnRowsInFewSimulations) {
  const Workspace workspace;
  for (const char* const collector : {"-XX:+UseSerialGC", "-XX:+UseParallelGC -XX:-UseAdaptiveSizePolicy"}) {
    write_burst_trace();
    write_scenario(R"("sweep": {"AdaptiveSizePolicyWeight": {"from": 0, "to": 100}})", collector);
    EXPECT_THAT(expect_sweep_equals_lone_runs(ScenarioFile::load("s.json")),
                testing::AllOf(testing::Gt(1), testing::Le(20)));
  }
}

TEST(SharedWork, SimulatesNoWeightThatTheCollectorIgnores) {
  const Workspace workspace;
  write_burst_trace();
  write_scenario(R"("sweep": {"AdaptiveSizePolicyWeight": [10, 50, 90], "CMSExpAvgFactor": [50]})",
                 "-XX:+UseConcMarkSweepGC");
  EXPECT_EQ(expect_sweep_equals_lone_runs(ScenarioFile::load("s.json")), 1);
}

TEST(SharedWork, GivesEachWeightOfCmsItsOwnCyclesInFewerSimulations) {
  const Workspace workspace;
  for (const char* const flags :
       {"-Xms24m", "-Xms8m", "-Xms24m -XX:+CMSScavengeBeforeRemark", "-Xms24m -XX:CMSFullGCsBeforeCompaction=2",
        "-Xms24m -XX:+UseCMSInitiatingOccupancyOnly -XX:CMSInitiatingOccupancyFraction=70"}) {
    for (const unsigned jdk : {7, 8}) {
      write_file("s.json", fmt::format(R"({{"jdk": {}, "flags": "-XX:+UseConcMarkSweepGC -Xmx24m {}",
          "sweep": {{"CMSExpAvgFactor": [0, 5, 30, 31, 49, 50, 51, 52, 80, 81, 99, 100]}},
          "workload": {{"size": "8k", "rate": "100m/s", "repeat": 2, "gc": true, "phases": [
              {{"allocate": "100m", "objects": {{"share": "8%", "lifetime": {{"mean": "60m"}}}}}},
              {{"allocate": "20m", "objects": {{"share": "40%", "lifetime": "20m"}}}}]}}}})",
                                       jdk, flags));
      // In a heap that grows, the records tell too little.
      EXPECT_LE(expect_sweep_equals_lone_runs(ScenarioFile::load("s.json")),
                std::string_view(flags) == "-Xms8m" ? 12U : 11U)
          << flags << " on JDK " << jdk;
    }
  }
}

TEST(SharedWork, DerivesNoWeightOfACollectorMadeOfUnknownParts) {
  const auto shares_weights = [](CollectorKind collector) {
    JvmConfig light;
    light.collector = collector;
    JvmConfig heavy = light;
    heavy.flags.*collector->promotion_weight += 1;
    return weight_derivation().common_part(light) == weight_derivation().common_part(heavy);
  };
  EXPECT_TRUE(shares_weights(kSerial));
  EXPECT_FALSE(shares_weights(CollectorKind{unknown_collector}));
}

TEST(SharedWork, HoldsUnderEveryEstimator) {
  const Workspace workspace;
  write_burst_trace();
  for (const char* const collector : {"-XX:+UseSerialGC", "-XX:+UseParallelGC -XX:-UseAdaptiveSizePolicy"}) {
    write_scenario(R"("sweep": {"PromotionEstimator": ["hotspot", "decaying_margin", "window_percentile", "survival"],
                                "PercentileWindow": [2, 9], "AdaptiveSizePolicyWeight": [10, 11, 50, 90]})",
                   collector);
    EXPECT_LT(expect_sweep_equals_lone_runs(ScenarioFile::load("s.json")), 24);
  }
}

class SharedWorkOnJdk : public testing::TestWithParam<unsigned> {};

TEST_P(SharedWorkOnJdk, GivesEachWeightItsOwnRowsInFewerSimulations) {
  const Workspace workspace;
  write_burst_trace();
  const std::string keys = fmt::format(
      R"("jdk": {}, "sweep": {{"AdaptiveSizePolicyWeight": [0, 1, 10, 11, 12, 50, 51, 52, 90, 91, 99, 100]}})",
      GetParam());
  for (const char* const collector : {"-XX:+UseSerialGC", "-XX:+UseParallelGC -XX:-UseAdaptiveSizePolicy"}) {
    write_scenario(keys, collector);
    EXPECT_THAT(expect_sweep_equals_lone_runs(ScenarioFile::load("s.json")),
                testing::AllOf(testing::Gt(1), testing::Lt(12)))
        << collector;
  }
}

// These have System.gc(), failed promotions, a heap that grows and objects that skip the young generation.
TEST_P(SharedWorkOnJdk, GivesEachWeightItsOwnRowsOnTheGoldensPrograms) {
  for (const char* const golden : {"serial-bursty", "serial-spikes", "serial-crowded", "serial-growth",
                                   "serial-bigobjects-pretenure", "parallel-bursty", "parallel-spikes"}) {
    SCOPED_TRACE(golden);
    ScenarioFile file = ScenarioFile::load(source_path("tests/goldens") / golden / "scenario.json");
    const std::vector<std::string> flags = options_known_to(nearest_jdk(GetParam()), file.read().flags);
    file.erase("flags");
    file.append_options(flags);
    file.set("jdk", file.root().holding(std::to_string(GetParam())));
    file.set("sweep", file.root().holding(R"({"AdaptiveSizePolicyWeight": [10, 0, 11, 50, 100]})"));
    expect_sweep_equals_lone_runs(file);
  }
}

INSTANTIATE_TEST_SUITE_P(Every, SharedWorkOnJdk, testing::ValuesIn(jdk_versions()), testing::PrintToStringParamName());

class SharedWorkOnGolden : public testing::TestWithParam<const char*> {};

TEST_P(SharedWorkOnGolden, GivesEachWeightItsOwnRows) {
  ScenarioFile file = ScenarioFile::load(source_path("tests/goldens") / GetParam() / "scenario.json");
  file.set(
      "sweep",
      file.root().holding(
          R"({"AdaptiveSizePolicyWeight,CMSExpAvgFactor": [[10, 10], [0, 0], [11, 10], [10, 11], [50, 50], [100, 100]]})"));
  expect_sweep_equals_lone_runs(file);
  file.append_options(std::vector<std::string>{"-XX:PromotionEstimator=decaying_margin"});
  expect_sweep_equals_lone_runs(file);
}

INSTANTIATE_TEST_SUITE_P(WhereTheAverageDecides, SharedWorkOnGolden,
                         testing::Values("serial-bursty", "serial-spikes", "serial-crowded", "serial-growth",
                                         "serial-bigobjects-pretenure", "parallel-bursty", "parallel-ageing-adaptive",
                                         "cms-waves", "cms-growth", "cms-growth-jdk7", "cms-shapes-jdk11",
                                         "cms-threads"));

}  // namespace
}  // namespace gcsim
