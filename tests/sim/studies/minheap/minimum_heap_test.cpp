#include "sim/studies/minheap/minimum_heap.h"

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include "sim/scenario/scenario_file.h"
#include "tests/sim/studies/study_testing.h"

namespace gcsim {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class MinimumHeap : public testing::Test {
 protected:
  MinimumHeap() {
    write_burst_trace(21'000);
    write_scenario();
  }

  Workspace workspace;
};

TEST_F(MinimumHeap, IsTheSmallestThatCompletesAndASweepTakesMultiplesOfIt) {
  const auto outcome_on = [](const std::string& heap) {
    succeed({"run", "s.json", "-Xms" + heap, "-Xmx" + heap, "-o", heap});
    return column_of(heap + "/runs.csv", "outcome").at(0);
  };
  EXPECT_THAT(run_gcsim({"minheap", "s.json"}).out, HasSubstr("-Xmx22m"));
  EXPECT_EQ(outcome_on("22m"), "completed");
  EXPECT_EQ(outcome_on("20m"), "out_of_memory");

  write_scenario(R"("sweep": {"heap_factor": [1, 1.5]})");
  succeed({"run", "s.json", "-o", "out"});
  EXPECT_THAT(column_of("out/runs.csv", "max_heap_bytes"), ElementsAre("23068672", "35651584"));
}

TEST_F(MinimumHeap, CanBeTheLeastThatAJvmTakes) {
  write_file("s.json", R"({"flags": "-XX:+UseSerialGC", "workload": {"size": "1k", "allocate": "4m"}})");
  EXPECT_THAT(run_gcsim({"minheap", "s.json"}).out, HasSubstr("completes: -Xms2m -Xmx2m"));
}

TEST_F(MinimumHeap, CanBeTheSmallestWithinAShareOfTime) {
  write_scenario(R"("sweep": {"Xms,Xmx": [["22m", "22m"], ["40m", "40m"]]})");
  succeed({"run", "s.json", "-o", "ends"});
  const std::vector<std::string> shares = column_of("ends/runs.csv", "gc_percent");
  const double limit = (std::stod(shares.at(0)) + std::stod(shares.at(1))) / 2;
  const std::string json = run_gcsim({"minheap", "s.json", "--max-gc-percent", std::to_string(limit), "--json"}).out;
  const std::uint64_t heap = nlohmann::json::parse(json).at("min_heap_under_limit_bytes");

  write_scenario();
  const auto share_on = [](std::uint64_t bytes) {
    const std::string size = std::to_string(bytes);
    succeed({"run", "s.json", "-Xms" + size, "-Xmx" + size, "-o", size});
    return std::stod(column_of(size + "/runs.csv", "gc_percent").at(0));
  };
  EXPECT_LE(share_on(heap), limit);
  EXPECT_GT(share_on(heap - (2 << 20)), limit);
}

TEST_F(MinimumHeap, IsFoundByTheSameProbesOnAnyNumberOfThreadsAndOnOneWithNoOthers) {
  write_file("s.json", R"({"flags": "-XX:+UseSerialGC", "replications": 2, "workload": {"size": "4k", "phases": [
      {"allocate": "19m", "objects": {"lifetime": "forever"}}, {"allocate": "10m"}]}})");
  const auto search = [](Engine& engine) {
    std::vector<std::uint64_t> megabytes;
    HeapSearch(ScenarioFile::load("s.json").read(), engine, [&](const HeapProbe& probe) {
      megabytes.push_back(probe.heap / kMiB);
    }).smallest_that_completes();
    return megabytes;
  };
  Engine one(1);
  const std::vector<std::uint64_t> probes = search(one);
  EXPECT_THAT(probes, ElementsAre(2, 4, 8, 16, 32, 24, 20, 18));
  EXPECT_EQ(one.simulations(), 3 * 2);  // A heap below the live set is not simulated.
  Engine several(5, {}, 5);
  EXPECT_EQ(search(several), probes);
  EXPECT_GT(several.simulations(), one.simulations());

  const auto answer_on = [](const std::string& threads) {
    return run_gcsim({"minheap", "s.json", "--max-gc-percent", "20", "-j", threads}).out;
  };
  EXPECT_THAT(answer_on("1"), testing::AllOf(HasSubstr("completes: -Xms20m -Xmx20m"), answer_on("2"), answer_on("9")));
}

TEST_F(MinimumHeap, IsSmallerWithCompactHeadersAndSaysWhichReleaseItIsFor) {
  write_file("s.json", R"({"jdk": 25, "flags": "-XX:+UseSerialGC",
                           "workload": {"size": 24, "allocate": "12m", "objects": {"lifetime": "forever"}}})");
  const auto usual = nlohmann::json::parse(run_gcsim({"minheap", "s.json", "--json"}).out);
  const auto compact =
      nlohmann::json::parse(run_gcsim({"minheap", "s.json", "--json", "-XX:+UseCompactObjectHeaders"}).out);
  EXPECT_LT(compact.at("min_heap_bytes"), usual.at("min_heap_bytes"));
  EXPECT_EQ(compact.at("layout"), "compact headers");
  EXPECT_EQ(compact.at("release"), "25.0.2");
}

TEST_F(MinimumHeap, GoesBeyondCompressedPointersOnlyIfNoHeapWithThemWillDo) {
  const auto answer_for = [](const std::string& kept) {
    write_file("s.json", R"({"jdk": 21, "flags": "-XX:+UseSerialGC -Xmn1g",
        "workload": {"size": "64m", "objects": {"lifetime": "forever"}, "allocate": ")" +
                             kept + R"("}})");
    return nlohmann::json::parse(run_gcsim({"minheap", "s.json", "--json"}).out);
  };
  const auto below = answer_for("31g");
  EXPECT_LT(below.at("min_heap_bytes"), (32 * kGiB).count);
  EXPECT_EQ(below.at("layout"), "default");
  const auto above = answer_for("40g");
  EXPECT_THAT(above.at("min_heap_bytes").get<std::uint64_t>(),
              testing::AllOf(testing::Gt((40 * kGiB).count), testing::Lt((41 * kGiB).count)));
  EXPECT_EQ(above.at("layout"), "uncompressed pointers");
}

TEST_F(MinimumHeap, CompletesAndTheSizeBelowDoesNotThoughTheSearchEndsItsRunsEarly) {
  const std::vector<std::string> workloads{
      R"("allocate": "60m", "objects": {"share": "30%", "structure": "cache", "capacity": "7m"})",
      R"("allocate": "60m", "objects": {"share": "60%", "lifetime": {"mean": "14m"}})",
      R"("phases": [{"allocate": "5m", "objects": {"lifetime": "forever"}}, {"allocate": "30m"},
                    {"allocate": "2500k", "objects": {"lifetime": "phase"}}, {"allocate": "10m"}])",
      R"("phases": [{"allocate": "6m", "objects": {"lifetime": "forever"}}, {"allocate": "30m"},
                    {"allocate": "3m", "size": "3m"}, {"allocate": "10m"}])"};
  for (const auto& [jdk, collector] : {std::pair{8, "Serial"},
                                       {25, "Serial"},
                                       {8, "Parallel"},
                                       {25, "Parallel"},
                                       {8, "ConcMarkSweep"},
                                       {17, "G1"},
                                       {21, "G1"},
                                       {25, "G1"}}) {
    unsigned cut_off = 0;
    for (const std::string& workload : workloads) {
      write_file("s.json", fmt::format(R"({{"jdk": {}, "flags": "-XX:+Use{}GC", "workload": {{"size": "2k", {}}}}})",
                                       jdk, collector, workload));
      SCOPED_TRACE(read_file("s.json"));
      const Scenario scenario = ScenarioFile::load("s.json").read();
      Engine engine(1);
      std::vector<HeapProbe> probes;
      HeapSearch search(scenario, engine, [&](const HeapProbe& probe) { probes.push_back(probe); });
      search.smallest_that_completes();
      for (const HeapProbe& probe : probes) {
        const std::optional<JvmConfig> config = search.jvm_with_heap(probe.heap);
        if (!config) continue;
        const Trial whole{std::make_shared<const JvmConfig>(*config),
                          std::make_shared<const WorkloadSource>(scenario.workload), scenario.seed};
        EXPECT_EQ(engine.evaluate({&whole, 1}).front().measures.completed(), probe.completes) << probe.heap / kMiB;
        cut_off += probe.was_cut_off ? 1 : 0;
      }
    }
    EXPECT_GT(cut_off, 0U) << collector << jdk;
  }
}

TEST_F(MinimumHeap, TakesNoMoreFullCollectionsToFindForALongerProgram) {
  const auto full_collections_for = [](const std::string& length) {
    write_file("s.json", R"({"flags": "-XX:+UseSerialGC", "workload": {"size": "2k", "phases": [
        {"allocate": "19m", "objects": {"lifetime": "forever"}}, {"allocate": ")" +
                             length + R"("}]}})");
    Engine engine(1);
    return HeapSearch(ScenarioFile::load("s.json").read(), engine).smallest_that_completes().full_collections;
  };
  EXPECT_EQ(full_collections_for("500m"), full_collections_for("50m"));
  EXPECT_THAT(run_gcsim({"minheap", "s.json"}).out,
              testing::AllOf(HasSubstr("in just the start of its run"), HasSubstr("much of its time")));
}

TEST(Bisection, LooksAheadToBothOutcomesOfEachStepWithTheLargerSizeFirst) {
  const Bisection at_32m = Bisection(16 * kMiB, kGiB).after(false);
  EXPECT_EQ(at_32m.next(), 32 * kMiB);
  EXPECT_THAT(at_32m.sizes_ahead(2), ElementsAre(64 * kMiB, 24 * kMiB, 128 * kMiB, 48 * kMiB, 28 * kMiB, 20 * kMiB));
}

TEST(Bisection, EndsWithoutAnAnswerOnceTheLargestSizeHasFailed) {
  const Bisection at_the_end = Bisection(16 * kMiB, 20 * kMiB).after(false);
  EXPECT_EQ(at_the_end.next(), 20 * kMiB);
  EXPECT_TRUE(at_the_end.after(false).done());
  EXPECT_EQ(at_the_end.after(false).smallest_that_will_do(), std::nullopt);
}

}  // namespace
}  // namespace gcsim
