#include <algorithm>
#include <chrono>
#include <random>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include <gmock/gmock.h>

#include "model/collectors/cms/cms_collector.h"
#include "model/collectors/cms/rules.h"
#include "tests/model/support/random_program.h"
#include "tests/model/support/test_jvm.h"

namespace gcsim {
namespace {

using std::chrono::milliseconds;

// Eden has 8 MiB, each survivor space 1 and the old generation 22.
std::string cms(const std::string& more = "") {
  return "-XX:+UseConcMarkSweepGC -Xms32m -Xmx32m -Xmn10m -XX:+VerifyAfterGC " + more;
}

// A cycle starts after any pause that leaves something old, and marks so slowly that a test can act meanwhile.
class CyclingJvm : public TestJvm {
 public:
  explicit CyclingJvm(const std::string& more = "") : TestJvm(slow_config(more)) {}

  void on_event(const GcEvent& any) override {
    if (const auto* start = std::get_if<event::ConcurrentPhaseBegan>(&any)) phase = start->phase;
  }

  // Makes all that lives old, and stops once the first of it has been scanned.
  void start_cycle() {
    system_gc();
    work(0);
    ASSERT_EQ(phase, ConcurrentPhase::mark);
  }
  void run_until(ConcurrentPhase wanted) {
    for (int i = 0; i < 100'000 && phase != wanted; ++i) work(100'000);
    ASSERT_EQ(phase, wanted);
  }
  CycleRecord finish_cycle() {
    for (const std::size_t before = cycles.size(); cycles.size() == before;) work(100'000);
    return cycles.back();
  }
  ObjectId make_lone_reference(ReferenceKind kind) {
    const ObjectId referent = make(Bytes{24});
    const ObjectId reference = make_reference(kind, referent);
    drop(referent);
    return reference;
  }

  std::optional<ConcurrentPhase> phase;

 private:
  static JvmConfig slow_config(const std::string& more) {
    JvmConfig config = config_of(cms("-XX:ParallelGCThreads=2 -XX:CMSInitiatingOccupancyFraction=0 " + more));
    config.costs.mark_object = Picoseconds{10'000'000'000};
    return config;
  }
};

// A table whose entries outlive a few young collections and then die, at a rate that swells and ebbs.
RecordKeeper run_cache(const std::string& options, std::uint32_t entries) {
  TestJvm jvm(cms("-XX:-VerifyAfterGC -XX:ParallelGCThreads=2 " + options));
  std::mt19937_64 random(1);
  const ObjectId table = jvm.make_array(entries);
  for (std::uint32_t i = 0; i < 150'000; ++i) {
    const ObjectId object = jvm.make(Bytes{2400 + 8 * (random() % 400)});
    if (random() % 100 < (i / 6000 % 3 == 0 ? 30 : 8)) jvm.store(table, random() % entries, object);
    jvm.drop(object);
    jvm.work(20'000);
  }
  jvm.finish();
  return jvm;
}

std::vector<Duration> cycle_starts(const RecordKeeper& run) {
  std::vector<Duration> starts;
  for (const CycleRecord& cycle : run.cycles) starts.push_back(cycle.start);
  return starts;
}

std::vector<std::uint64_t> refusals(const RecordKeeper& run) {
  std::vector<std::uint64_t> numbers;
  for (const CollectionRecord& collection : run.collections) {
    if (collection.attempt && collection.attempt->refused) numbers.push_back(collection.gc);
  }
  return numbers;
}

ReferencePhaseRecord phase_of(const ReferenceRecord& record, ReferenceKind kind, unsigned phase) {
  return *std::ranges::find_if(record.phases,
                               [&](const auto& each) { return each.kind == kind && each.phase == phase; });
}

TEST(Cms, ReclaimsTheOldGenerationByCyclesAloneUnderItsDefaults) {
  const RecordKeeper run = run_cache("", 1200);
  Bytes promoted;
  for (const CollectionRecord& collection : run.collections) {
    ASSERT_EQ(collection.kind, CollectionKind::young);
    promoted += *collection.promoted();
  }
  EXPECT_GT(promoted, 2 * run.collections.back().old_capacity);
  ASSERT_GE(run.cycles.size(), 3U);
  EXPECT_EQ(run.cycles[0].reason.rule, rule::kBootstrapOccupancy);
  EXPECT_EQ(run.cycles[0].time_until_full, std::nullopt);
  EXPECT_EQ(run.cycles[1].reason.rule, rule::kPredictedFull);
  EXPECT_NE(run.cycles[1].time_until_full, std::nullopt);
}

TEST(Cms, ListensToItsOwnWeightAlone) {
  const RecordKeeper usual = run_cache("-XX:PromotedPadding=10", 5000);
  const RecordKeeper own = run_cache("-XX:PromotedPadding=10 -XX:CMSExpAvgFactor=5", 5000);
  const RecordKeeper other = run_cache("-XX:PromotedPadding=10 -XX:AdaptiveSizePolicyWeight=90", 5000);
  EXPECT_NE(cycle_starts(own), cycle_starts(usual));
  EXPECT_NE(refusals(own), refusals(usual));
  EXPECT_EQ(cycle_starts(other), cycle_starts(usual));
  EXPECT_EQ(refusals(other), refusals(usual));
}

TEST(CmsCycle, FreesWhatWasDeadAndLeavesWhatDiedAfterItWasMarked) {
  CyclingJvm jvm;
  const ObjectId early = jvm.make(kMiB);
  const ObjectId late = jvm.make(2 * kMiB);
  jvm.system_gc();
  jvm.drop(early);
  jvm.work(0);
  jvm.drop(late);
  const CycleRecord first = jvm.finish_cycle();
  EXPECT_EQ(first.swept, kMiB);
  EXPECT_EQ(first.old_after, 2 * kMiB);
  EXPECT_EQ(first.duration,
            first.initial_mark + first.mark + first.preclean + first.remark + first.sweep + first.reset);
  EXPECT_EQ(jvm.finish_cycle().swept, 2 * kMiB);
}

TEST(CmsCycle, KeepsWhatADeadYoungObjectPointsAt) {
  CyclingJvm jvm;
  const ObjectId old = jvm.make(kKiB);
  jvm.start_cycle();
  jvm.finish_cycle();
  const ObjectId young = jvm.make_array(1);
  jvm.store(young, 0, old);
  jvm.drop(young);
  jvm.drop(old);
  jvm.finish_cycle();
  EXPECT_TRUE(jvm.has(old));
}

TEST(CmsCycle, FindsAnObjectThatIsMovedBehindTheMarkerThoughAYoungCollectionCleansTheCard) {
  CyclingJvm jvm;
  const ObjectId waiting = jvm.make_array(1);
  const ObjectId moved = jvm.make_in(waiting, 0, kKiB);
  const ObjectId scanned = jvm.make_array(1);
  jvm.start_cycle();
  ASSERT_FALSE(dynamic_cast<CmsCollector&>(jvm.collector()).marks().is_alive(jvm.oop_of(moved)));
  jvm.store(scanned, 0, moved);
  jvm.store(waiting, 0, ObjectId::null);
  jvm.fill_eden();
  EXPECT_EQ(jvm.finish_cycle().young_collections, 1U);
  EXPECT_TRUE(jvm.has(moved));
}

TEST(CmsCycle, KeepsAllThatEntersTheOldGenerationDuringIt) {
  CyclingJvm jvm("-XX:MaxTenuringThreshold=0");
  jvm.make(kKiB);
  jvm.start_cycle();
  const ObjectId promoted = jvm.make(kKiB);
  jvm.fill_eden();
  const ObjectId huge = jvm.make(11 * kMiB);
  jvm.drop(promoted);
  jvm.drop(huge);
  EXPECT_EQ(jvm.finish_cycle().swept, Bytes{});
}

TEST(CmsCycle, PutsTheRemarkOffUntilEdenIsHalfFullAfterAYoungCollection) {
  CyclingJvm jvm;
  jvm.make(kKiB);
  jvm.start_cycle();
  jvm.drop(jvm.make(5 * kMiB));
  jvm.run_until(ConcurrentPhase::abortable_preclean);
  jvm.work(1'000'000'000);
  jvm.fill_eden();
  jvm.work(1'000'000'000);
  EXPECT_EQ(jvm.phase, ConcurrentPhase::abortable_preclean);
  jvm.drop(jvm.make(5 * kMiB));
  EXPECT_LT(jvm.finish_cycle().abortable_preclean, milliseconds{2300});
}

TEST(CmsCycle, GivesUpWaitingForEdenAfterFiveSeconds) {
  CyclingJvm jvm;
  jvm.make(kKiB);
  jvm.start_cycle();
  jvm.drop(jvm.make(3 * kMiB));
  EXPECT_THAT(jvm.finish_cycle().abortable_preclean,
              testing::AllOf(testing::Gt(milliseconds{5000}), testing::Lt(milliseconds{5200})));
}

TEST(CmsCycle, MayCollectTheYoungGenerationBeforeItsRemarkWithoutSamplingThat) {
  CyclingJvm jvm("-XX:+CMSScavengeBeforeRemark -XX:MaxTenuringThreshold=0");
  jvm.make(kKiB);
  jvm.start_cycle();
  jvm.make(kMiB);
  jvm.finish_cycle();
  EXPECT_EQ(jvm.collections.back().reason.rule, rule::kBeforeRemark);
  EXPECT_GE(jvm.collections.back().promoted(), kMiB);
  EXPECT_EQ(jvm.collections.back().avg_promoted, Bytes{});
  EXPECT_EQ(jvm.pauses.back().kind, PauseKind::remark);
}

TEST(CmsCycle, GrowsTheGenerationButNeverShrinksIt) {
  TestJvm jvm("-XX:+UseConcMarkSweepGC -Xms16m -Xmx64m -Xmn8m -XX:+ExplicitGCInvokesConcurrent");
  const ObjectId large = jvm.make(7 * kMiB);
  jvm.system_gc();
  jvm.drop(large);
  jvm.system_gc();
  ASSERT_EQ(jvm.fill_eden().old_after, Bytes{});
  EXPECT_EQ(jvm.collections.back().old_capacity, align_up(7 * kMiB * 10 / 6, 4 * kKiB));
}

TEST(CmsCycle, HoldsUpTheProgramOnlyIfItLacksAProcessor) {
  const auto elapsed = [](unsigned processors) {
    JvmConfig config = config_of(cms("-XX:ParallelGCThreads=1 -XX:CMSBootstrapOccupancy=0"));
    config.machine.processors = processors;
    TestJvm jvm(config);
    jvm.system_gc();
    jvm.work(1'000'000'000);
    return jvm.finish().end;
  };
  EXPECT_GT(elapsed(1), elapsed(2));
  EXPECT_EQ(elapsed(2), elapsed(8));
}

TEST(CmsForeground, TakingOverIsAFailureUnlessTheProgramAskedForIt) {
  CyclingJvm jvm;
  const ObjectId large = jvm.make(12 * kMiB);
  jvm.start_cycle();
  EXPECT_FALSE(jvm.collections.back().concurrent_mode_failure);
  jvm.system_gc();
  EXPECT_EQ(jvm.cycles.back().outcome, CycleOutcome::interrupted);

  jvm.start_cycle();
  jvm.drop(large);
  jvm.make(12 * kMiB);
  EXPECT_EQ(jvm.cycles.back().outcome, CycleOutcome::concurrent_mode_failure);
  EXPECT_TRUE(jvm.collections.back().concurrent_mode_failure);
  EXPECT_FALSE(jvm.has(large));
}

TEST(CmsForeground, TellsNoBlockLargeEnoughFromNoRoom) {
  const auto failure = [](bool leave_gaps) {
    TestJvm jvm(cms("-XX:ParallelGCThreads=1"));
    std::vector<ObjectId> blocks;
    for (int i = 0; i < 21; ++i) {
      blocks.push_back(jvm.make(kMiB));
      jvm.system_gc();
    }
    for (std::size_t i = 0; leave_gaps && i < 20; i += 2) jvm.drop(blocks[i]);
    jvm.work(1'000'000'000);
    jvm.make(2 * kMiB);
    return jvm.fill_eden().promotion_failure;
  };
  EXPECT_EQ(failure(true), PromotionFailure::no_block);
  EXPECT_EQ(failure(false), PromotionFailure::no_room);
}

TEST(CmsForeground, MaySweepWithoutMovingAnything) {
  TestJvm jvm(cms("-XX:-UseCMSCompactAtFullCollection -XX:MaxTenuringThreshold=0"));
  const ObjectId low = jvm.make(kMiB);
  const ObjectId high = jvm.make(kMiB);
  jvm.system_gc();
  ASSERT_EQ(jvm.collections.front().kind, CollectionKind::young);
  const Address address = jvm.object(high).address();
  jvm.drop(low);
  const CollectionRecord full = jvm.collect_fully();
  EXPECT_EQ(full.old_before - full.old_after, kMiB);
  EXPECT_EQ(jvm.object(high).address(), address);
}

TEST(CmsForeground, SystemGcMayWaitForAYoungCollectionAndACycleInstead) {
  TestJvm jvm(cms("-XX:+ExplicitGCInvokesConcurrent"));
  const ObjectId dead = jvm.make(11 * kMiB);
  jvm.drop(dead);
  jvm.system_gc();
  EXPECT_FALSE(jvm.has(dead));
  jvm.finish();
  EXPECT_THAT(jvm.collections, testing::ElementsAre(testing::Field(&CollectionRecord::kind, CollectionKind::young)));
  ASSERT_EQ(jvm.cycles.size(), 1U);
  EXPECT_EQ(jvm.cycles[0].reason.rule, rule::kSystemGc);
  EXPECT_EQ(jvm.cycles[0].swept, 11 * kMiB);
}

TEST(CmsReferences, PhaseOneSavesASoftReferenceThatWasReadAfterItsDiscovery) {
  CyclingJvm jvm("-XX:SoftRefLRUPolicyMSPerMB=0");
  const ObjectId read = jvm.make_lone_reference(ReferenceKind::soft);
  const ObjectId unread = jvm.make_lone_reference(ReferenceKind::soft);
  jvm.start_cycle();
  while (!jvm.object(read).discovered) jvm.work(100'000);
  jvm.get(read);
  const ReferencePhaseRecord phase = phase_of(jvm.finish_cycle().references, ReferenceKind::soft, 1);
  EXPECT_EQ(phase.entered, 2U);
  EXPECT_EQ(phase.left, 1U);
  EXPECT_FALSE(jvm.is_cleared(read));
  EXPECT_TRUE(jvm.is_cleared(unread));
}

// An old weak reference with an array on its card, just before a cycle.
struct ReferenceBesideArray {
  explicit ReferenceBesideArray(int policy) : jvm("-XX:RefDiscoveryPolicy=" + std::to_string(policy)) {
    jvm.system_gc();
  }

  bool cycle_clears_it() {
    jvm.finish_cycle();
    return jvm.is_cleared(reference);
  }

  CyclingJvm jvm;
  ObjectId referent = jvm.make(Bytes{24});
  ObjectId reference = jvm.make_reference(ReferenceKind::weak, referent);
  ObjectId array = jvm.make_array(1);
};

TEST(CmsReferences, UnderDiscoveryByReferentAWriteToItsCardMakesAReferenceStrong) {
  for (const int policy : {0, 1}) {
    for (const std::string_view written : {"never", "before the cycle", "during the cycle"}) {
      ReferenceBesideArray heap(policy);
      heap.jvm.drop(heap.referent);
      if (written == "during the cycle") heap.jvm.run_until(ConcurrentPhase::mark);
      if (written != "never") heap.jvm.store(heap.array, 0, ObjectId::null);
      EXPECT_EQ(heap.cycle_clears_it(), policy == 0 || written == "never") << policy << ", " << written;
    }
  }
}

TEST(CmsReferences, ACardThatAYoungCollectionScansDuringTheCycleCountsAsWritten) {
  for (const bool collects : {true, false}) {
    ReferenceBesideArray heap(1);
    heap.jvm.make_in(heap.array, 0, Bytes{24});
    heap.jvm.finish_cycle();
    heap.jvm.drop(heap.referent);
    heap.jvm.run_until(ConcurrentPhase::mark);
    if (collects) heap.jvm.fill_eden();
    EXPECT_EQ(heap.cycle_clears_it(), !collects);
  }
}

// This fails without ReferenceProcessorSpanMutator, and without ReferenceProcessorIsAliveMutator.
TEST(CmsReferences, ACompactionClearsYoungReferencesToYoungObjects) {
  CyclingJvm jvm;
  const ObjectId reference = jvm.make_lone_reference(ReferenceKind::weak);
  jvm.system_gc();
  EXPECT_TRUE(jvm.is_cleared(reference));
}

// This fails without ReferenceProcessorMTDiscoveryMutator: the references would be dealt to all workers in turn.
TEST(CmsReferences, AWorkerThatDiscoversReferencesInTheRemarkKeepsThem) {
  JvmConfig config =
      config_of(cms("-XX:ParallelGCThreads=4 -XX:CMSInitiatingOccupancyFraction=0 "
                    "-XX:+ParallelRefProcEnabled -XX:-ParallelRefProcBalancingEnabled "
                    "-XX:-CMSPrecleaningEnabled -XX:MaxTenuringThreshold=0 -XX:SurvivorRatio=8"));
  TestJvm jvm(config);
  // A list keeps the marker busy, and has the references at its end.
  ObjectId node = jvm.make_array(1);
  for (int i = 0; i < 10'000; ++i) node = jvm.make_in(node, 0, Bytes{24}, 1);
  const ObjectId holder = jvm.make_in(node, 0, Bytes{32}, 4);
  const ObjectId referent = jvm.make(Bytes{16});
  for (std::uint32_t slot = 0; slot < 4; ++slot) {
    const ObjectId reference = jvm.make_reference(ReferenceKind::weak, referent);
    jvm.store(holder, slot, reference);
    jvm.drop(reference);
  }
  jvm.system_gc();
  jvm.drop(referent);
  jvm.work(0);
  jvm.hold(holder);
  jvm.store(node, 0, ObjectId::null);
  jvm.work(1'000'000'000);

  const auto is_busy = [](const WorkerRecord& worker) {
    return worker.phase == "weak_phase2" && worker.busy > Duration{};
  };
  EXPECT_EQ(std::ranges::count_if(jvm.cycles.at(0).workers, is_busy), 1);
}

TEST(CmsReferences, ACompactionProcessesWhatTheCycleDiscoveredThoughItHasDiedSince) {
  CyclingJvm jvm;
  const ObjectId referent = jvm.make(kKiB);
  const ObjectId reference = jvm.make_reference(ReferenceKind::weak, referent);
  jvm.system_gc();
  jvm.drop(referent);
  jvm.work(0);
  jvm.drop(reference);
  EXPECT_EQ(phase_of(jvm.collect_fully().references, ReferenceKind::weak, 3).entered, 1U);
  EXPECT_FALSE(jvm.has(referent));
}

class CmsBesideAProgram : public testing::TestWithParam<std::string> {};

TEST_P(CmsBesideAProgram, LosesNothingWhileTheGraphChangesInEveryPhase) {
  std::size_t swept_after_young_collections = 0;
  for (const std::uint64_t seed : {1, 2, 3}) {
    JvmConfig config = config_of(
        "-XX:+UseConcMarkSweepGC -Xms8m -Xmx24m -Xmn1m -XX:+VerifyBeforeGC -XX:+VerifyAfterGC -XX:+VerifyDuringGC "
        "-XX:CMSTriggerInterval=0 -XX:CMSWaitDuration=1 -XX:CMSScheduleRemarkEdenSizeThreshold=400k "
        "-XX:SoftRefLRUPolicyMSPerMB=0 -XX:MaxTenuringThreshold=1 " +
        GetParam());
    // The program is small, so its cycles are slowed down to last for some thousands of events.
    config.costs.mark_object = config.costs.sweep_block = Picoseconds{50'000'000};
    TestJvm jvm(config);
    RandomProgram program(seed);
    for (int round = 0; round < 25; ++round) {
      ASSERT_TRUE(program.run(jvm, 1500));
      program.expect_nothing_lost(jvm);
    }
    swept_after_young_collections += std::ranges::count_if(
        jvm.cycles, [](const CycleRecord& cycle) { return cycle.young_collections > 0 && cycle.swept > Bytes{}; });
  }
  EXPECT_GE(swept_after_young_collections, 5U);
}

INSTANTIATE_TEST_SUITE_P(
    Workers, CmsBesideAProgram,
    testing::Values("-XX:ParallelGCThreads=1 -XX:+CMSScavengeBeforeRemark",
                    "-XX:ParallelGCThreads=2 -XX:RefDiscoveryPolicy=1",
                    "-XX:ParallelGCThreads=8 -XX:+ParallelRefProcEnabled -XX:+CMSPrecleanRefLists2",
                    "-XX:ParallelGCThreads=64 -XX:+ParallelRefProcEnabled -XX:+ExplicitGCInvokesConcurrent",
                    "-XX:-UseParNewGC -XX:-UseCMSCompactAtFullCollection -XX:-UseTLAB -XX:PretenureSizeThreshold=2k"));

}  // namespace
}  // namespace gcsim
