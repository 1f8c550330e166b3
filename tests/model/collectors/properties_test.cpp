// What must hold under every collector, whatever the program and the flags.

#include <algorithm>
#include <iterator>
#include <numeric>
#include <random>
#include <string>
#include <vector>

#include <gtest/gtest.h>

#include "model/base/input_error.h"
#include "tests/model/support/random_program.h"
#include "tests/model/support/test_jvm.h"

namespace gcsim {
namespace {

constexpr int kSeeds = 6;
constexpr int kRounds = 10;
constexpr int kEventsPerRound = 2000;

bool accepts(const Jdk& jdk, const std::string& options) {
  try {
    config_of(options, jdk);
  } catch (const InputError&) {
    return false;
  }
  return true;
}

// The JDKs that have the collector take turns.
JvmConfig random_config(const std::string& collector, std::uint64_t seed) {
  std::vector<Jdk> having;
  std::ranges::copy_if(jdks(), std::back_inserter(having), [&](const Jdk& jdk) { return accepts(jdk, collector); });
  const Jdk& jdk = having.at(seed % having.size());
  const std::vector<std::vector<std::string>> choices{
      {"-Xms10m -Xmx10m -Xmn2m", "-Xms8m -Xmx8m -Xmn4m", "-Xms6m -Xmx24m", "-Xms8m -Xmx16m -Xmn3m"},
      {"", "-XX:SurvivorRatio=2", "-XX:SurvivorRatio=30"},
      {"", "-XX:MaxTenuringThreshold=0", "-XX:MaxTenuringThreshold=2"},
      {"", "", "-XX:-UseTLAB -XX:PretenureSizeThreshold=5000", "-XX:TLABSize=8k -XX:-ResizeTLAB"},
      {"", "-XX:RefDiscoveryPolicy=1"},
      {"", "-XX:SoftRefLRUPolicyMSPerMB=0"},
      {"", "-XX:PromotedPadding=0", "-XX:AdaptiveSizePolicyWeight=90", "-XX:CMSExpAvgFactor=90"},
      {"", "-XX:+ParallelRefProcEnabled"},
      {"", "-XX:-UseCompressedOops"},
      {"", "-XX:+UseCompactObjectHeaders"},
  };
  // Each collector gets other choices.
  std::vector<std::uint64_t> seeds(collector.begin(), collector.end());
  seeds.push_back(seed);
  std::seed_seq sequence(seeds.begin(), seeds.end());
  std::mt19937_64 random(sequence);
  std::string options = "-XX:+VerifyBeforeGC -XX:+VerifyAfterGC " + collector;
  for (const std::vector<std::string>& choice : choices) {
    const std::string more = options + " " + choice[random() % choice.size()];
    if (accepts(jdk, more)) options = more;
  }
  JvmConfig config = config_of(options, jdk);
  config.tlab_refill = random() % 3 == 0 ? TlabRefillPath::compiled : TlabRefillPath::runtime;
  config.measure_dead_promotions = random() % 2 == 0;
  if (seed % 3 == 1) config.finalizer_time = std::chrono::microseconds{5};
  // So slow that the program changes the heap while a concurrent cycle marks it.
  if (seed % 2 == 0) config.costs.mark_object = config.costs.mark_object_g1 = Picoseconds{50'000'000};
  return config;
}

void expect_bytes_add_up(const CollectionRecord& collection) {
  SCOPED_TRACE("collection " + std::to_string(collection.gc));
  EXPECT_LE(collection.eden_after, collection.eden_capacity);
  EXPECT_LE(collection.survivor_after, collection.survivor_capacity);
  EXPECT_LE(collection.old_after, collection.old_capacity);
  if (collection.kind == CollectionKind::full || collection.promotion_failed()) return;

  const CopyVolumes& copies = collection.copies;
  EXPECT_EQ(collection.eden_after, Bytes{});
  EXPECT_EQ(collection.survivor_after, copies.copied + copies.survivor_buffer_waste);
  EXPECT_EQ(collection.promoted(), copies.promoted_aged + copies.promoted_overflowed + copies.old_buffer_waste);
  EXPECT_EQ(std::accumulate(collection.ages.begin(), collection.ages.end(), Bytes{}), copies.copied);
  EXPECT_LE(collection.promoted_dead.value_or(Bytes{}), copies.promoted_aged + copies.promoted_overflowed);
}

void expect_rules_are_declared(TestJvm& jvm) {
  const auto expect_declared = [&](const Reason& reason) {
    const std::span<const Rule> own = jvm.runtime().config.collector->rules;
    EXPECT_EQ(std::ranges::count(own, reason.rule) + std::ranges::count(kCommonRules, reason.rule), 1)
        << reason.rule->name;
  };
  for (const CollectionRecord& collection : jvm.collections) expect_declared(collection.reason);
  for (const CycleRecord& cycle : jvm.cycles) expect_declared(cycle.reason);
}

std::vector<std::string> selecting_options() {
  std::vector<std::string> options;
  for (const CollectorKind collector : collectors())
    options.push_back("-XX:+" + std::string(collector->selecting_flags.front().name));
  return options;
}

class EveryCollector : public testing::TestWithParam<std::string> {};

TEST_P(EveryCollector, LosesNothingReachableAndAccountsForEveryByte) {
  std::size_t collections = 0;
  for (std::uint64_t seed = 1; seed <= kSeeds; ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    TestJvm jvm(random_config(GetParam(), seed));
    RandomProgram program(seed);
    for (int round = 0; round < kRounds && program.run(jvm, kEventsPerRound); ++round) program.expect_nothing_lost(jvm);
    program.expect_nothing_lost(jvm);

    const RunRecord run = jvm.finish();
    EXPECT_EQ(run.allocated, program.allocated());
    EXPECT_EQ(run.allocated_objects, program.allocated_objects());
    for (const CollectionRecord& collection : jvm.collections) expect_bytes_add_up(collection);
    expect_rules_are_declared(jvm);
    collections += jvm.collections.size();
  }
  EXPECT_GT(collections, 5U * kSeeds);
}

INSTANTIATE_TEST_SUITE_P(Registered, EveryCollector, testing::ValuesIn(selecting_options()),
                         [](const auto& option) { return option.param.substr(std::string_view("-XX:+").size()); });
INSTANTIATE_TEST_SUITE_P(Parallel, EveryCollector,
                         testing::Values("-XX:+UseParallelGC -XX:ParallelGCThreads=1",
                                         "-XX:+UseParallelGC -XX:ParallelGCThreads=2",
                                         "-XX:+UseParallelGC -XX:ParallelGCThreads=8 -XX:-UseAdaptiveSizePolicy",
                                         "-XX:+UseParallelGC -XX:ParallelGCThreads=64",
                                         "-XX:+UseParallelGC -XX:-UseParallelOldGC -XX:+UseDynamicNumberOfGCThreads"));
// Regions are few in so small a heap. These make for cycles, optional regions and refinement all the same.
INSTANTIATE_TEST_SUITE_P(
    G1, EveryCollector,
    testing::Values("-XX:+UseG1GC -XX:ParallelGCThreads=1 -XX:InitiatingHeapOccupancyPercent=10",
                    "-XX:+UseG1GC -XX:ParallelGCThreads=2 -XX:+ExplicitGCInvokesConcurrent",
                    "-XX:+UseG1GC -XX:ParallelGCThreads=64 -XX:G1HeapWastePercent=0",
                    "-XX:+UseG1GC -XX:InitiatingHeapOccupancyPercent=0 -XX:MaxGCPauseMillis=2 "
                    "-XX:+UnlockExperimentalVMOptions -XX:G1MixedGCLiveThresholdPercent=100 "
                    "-XX:G1OldCSetRegionThresholdPercent=100 -XX:G1RSetUpdatingPauseTimePercent=0"));
INSTANTIATE_TEST_SUITE_P(ParNew, EveryCollector,
                         testing::Values("-XX:+UseParNewGC -XX:ParallelGCThreads=1",
                                         "-XX:+UseParNewGC -XX:+UseDynamicNumberOfGCThreads"));
INSTANTIATE_TEST_SUITE_P(Cms, EveryCollector,
                         testing::Values("-XX:+UseConcMarkSweepGC -XX:ParallelGCThreads=1",
                                         "-XX:+UseConcMarkSweepGC -XX:ParallelGCThreads=2",
                                         "-XX:+UseConcMarkSweepGC -XX:ParallelGCThreads=64",
                                         "-XX:+UseConcMarkSweepGC -XX:-UseParNewGC"));

}  // namespace
}  // namespace gcsim
