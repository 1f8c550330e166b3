// What G1 does with small programs. The heap is verified around every pause.

#include <algorithm>
#include <chrono>
#include <string>
#include <vector>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "model/collectors/g1/g1_rules.h"
#include "tests/model/support/test_jvm.h"

namespace gcsim {
namespace {

constexpr Bytes kHalfRegion = 512 * kKiB;
constexpr Bytes kEighthOfRegion = 128 * kKiB;
constexpr std::uint64_t kOneSecond = 1'000'000'000;

struct G1Jvm : TestJvm {
  explicit G1Jvm(const std::string& options, unsigned jdk = 21)
      : TestJvm(
            "-XX:+UseG1GC -XX:+VerifyBeforeGC -XX:+VerifyAfterGC -Xms32m -Xmx32m -XX:ParallelGCThreads=1 " + options,
            nearest_jdk(jdk)) {}

  std::uint64_t region_of(ObjectId id) { return to_bytes(object(id).address()) / kMiB; }

  // Fills so many old regions, each with eight objects.
  std::vector<ObjectId> fill_old(std::size_t regions) {
    std::vector<ObjectId> made;
    while (made.size() < 8 * regions) made.push_back(make(kEighthOfRegion));
    collect_fully();
    return by_address(made);
  }
  // A concurrent start, and time enough for its cycle.
  const CycleRecord& run_cycle() {
    while (fill_eden().regional.value().step != CycleStep::concurrent_start) {
    }
    work(kOneSecond);
    return cycles.back();
  }
};

TEST(G1, FillsEdenFromTheTopAndOldRegionsFromTheBottom) {
  G1Jvm jvm("-Xmn4m -XX:MaxTenuringThreshold=1");
  const ObjectId kept = jvm.make(kKiB);
  EXPECT_EQ(jvm.region_of(kept), 31U);
  const CollectionRecord first = jvm.fill_eden();
  EXPECT_EQ(first.reason.rule, rule::kYoungTargetReached);
  EXPECT_EQ(first.reason.at(operand::kYoungRegions), 4U);
  EXPECT_EQ(jvm.region_of(kept), 27U);
  jvm.fill_eden();
  EXPECT_EQ(jvm.region_of(kept), 0U);
}

TEST(G1, TakesAnObjectOfOverHalfARegionForHumongous) {
  G1Jvm jvm("-Xmn4m");
  EXPECT_FALSE(jvm.is_old(jvm.make(kHalfRegion)));
  EXPECT_TRUE(jvm.is_old(jvm.make(kHalfRegion + Bytes{8})));
  jvm.make(kMiB + Bytes{16});
  EXPECT_EQ(jvm.runtime().heap->usage().old.used, 3 * kMiB);
  EXPECT_EQ(jvm.finish().humongous_allocations, 2U);
}

TEST(AYoungPauseOfG1, ReclaimsADeadHumongousArrayUnlessItHasPointers) {
  G1Jvm jvm("-Xmn4m");
  const ObjectId bytes = jvm.make(kMiB);
  const ObjectId pointers = jvm.make(kMiB, 1);
  const ObjectId named = jvm.make_in(pointers, 0, kMiB);
  const ObjectId held = jvm.make(kMiB);
  jvm.drop(bytes);
  jvm.drop(pointers);
  EXPECT_EQ(jvm.fill_eden().regional.value().humongous_reclaimed, 1U);
  EXPECT_FALSE(jvm.has(bytes));
  EXPECT_TRUE(jvm.has(pointers) && jvm.has(named) && jvm.has(held));
}

TEST(AYoungPauseOfG1, LeavesAHumongousArrayThatAFullCollectionKeptUntilACycleHasSeenIt) {
  G1Jvm jvm("-Xmn4m");
  const ObjectId array = jvm.make(kMiB);
  jvm.collect_fully();
  jvm.drop(array);
  jvm.fill_eden();
  EXPECT_TRUE(jvm.has(array));
}

TEST(AHumongousObject, StartsACycleBeforeItIsAllocatedWhichIsUndoneIfThePauseMakesRoom) {
  G1Jvm jvm("-Xmn4m");
  for (int i = 0; i < 4; ++i) jvm.drop(jvm.make(4 * kMiB));
  jvm.work(kOneSecond);
  ASSERT_EQ(jvm.collections.size(), 1U);
  EXPECT_EQ(jvm.collections[0].cause, GcCause::humongous_allocation);
  EXPECT_EQ(jvm.cycles.at(0).reason,
            (Reason{rule::kHumongousStartsCycle, {(4 * kMiB).count, (12 * kMiB).count, (32 * kMiB * 45 / 100).count}}));
  EXPECT_EQ(jvm.cycles.at(0).outcome, CycleOutcome::undone);
}

TEST(ACycleOfG1, FreesTheEmptyRegionsAndLeavesTheSparseOnesToMixedPauses) {
  for (const unsigned jdk : {17U, 21U, 25U}) {
    G1Jvm jvm("-Xmn4m -XX:InitiatingHeapOccupancyPercent=20 -XX:G1MixedGCCountTarget=2 -XX:G1HeapWastePercent=0", jdk);
    const std::vector<ObjectId> old = jvm.fill_old(8);
    // Two regions die whole, four keep one object each, and two keep all.
    for (std::size_t i = 0; i < 48; ++i) {
      if (i < 16 || i % 8 != 0) jvm.drop(old[i]);
    }
    const CycleRecord cycle = jvm.run_cycle();
    EXPECT_EQ(cycle.reason.rule, rule::kOverMarkingThreshold);
    EXPECT_EQ(cycle.freed_regions, 2U);
    EXPECT_EQ(cycle.candidate_regions, 4U);
    EXPECT_EQ(jvm.fill_eden().regional.value().step, CycleStep::prepare_mixed);

    const CollectionRecord mixed = jvm.fill_eden();
    EXPECT_EQ(mixed.kind, CollectionKind::mixed);
    EXPECT_EQ(mixed.regional.value().old_regions_collected, 2U);
    EXPECT_EQ(mixed.regional.value().old_choice.value().rule, rule::kOldLeast);
    const CollectionRecord last = jvm.fill_eden();
    EXPECT_EQ(last.regional.value().old_choice.value().rule, rule::kOldAll);
    EXPECT_EQ(last.regional.value().after.value().old, 3U);
    EXPECT_EQ(jvm.fill_eden().kind, CollectionKind::young);
  }
}

TEST(ACycleOfG1, DropsTheCandidatesThatWouldFreeLessThanTheAllowedWaste) {
  G1Jvm jvm("-Xmn4m -XX:InitiatingHeapOccupancyPercent=20 -XX:G1HeapWastePercent=5");
  const std::vector<ObjectId> old = jvm.fill_old(8);
  for (std::size_t i = 0; i < old.size(); i += 2) jvm.drop(old[i]);
  const CycleRecord cycle = jvm.run_cycle();
  EXPECT_EQ(cycle.pruned_regions, 3U);
  EXPECT_EQ(cycle.candidate_regions, 5U);
}

TEST(ACycleOfG1, KeepsWhatWasReachableWhenItBegan) {
  G1Jvm jvm("-Xmn4m -XX:InitiatingHeapOccupancyPercent=0");
  const ObjectId holder = jvm.make_array(2);
  const ObjectId cut_before = jvm.make_in(holder, 0, kKiB);
  const ObjectId cut_during = jvm.make_in(holder, 1, kKiB);
  jvm.collect_fully();
  jvm.store(holder, 0, ObjectId::null);
  ASSERT_EQ(jvm.fill_eden().regional.value().step, CycleStep::concurrent_start);
  jvm.store(holder, 1, ObjectId::null);
  jvm.work(kOneSecond);
  EXPECT_FALSE(jvm.has(cut_before));
  EXPECT_TRUE(jvm.has(cut_during));
}

TEST(ACycleOfG1, KeepsAnObjectThatTheTraceRevives) {
  G1Jvm jvm("-Xmn4m -XX:InitiatingHeapOccupancyPercent=0");
  const ObjectId revived = jvm.make(kKiB);
  jvm.collect_fully();
  jvm.drop(revived);
  jvm.fill_eden();
  jvm.store(jvm.make_array(1), 0, revived);
  jvm.work(kOneSecond);
  EXPECT_EQ(jvm.cycles.size(), 1U);
  EXPECT_TRUE(jvm.has(revived));
}

TEST(AnOldWeakReference, IsClearedByG1sRemarkAndNotByAYoungPause) {
  G1Jvm jvm("-Xmn4m -XX:InitiatingHeapOccupancyPercent=0");
  const ObjectId referent = jvm.make(kKiB);
  const ObjectId reference = jvm.make_reference(ReferenceKind::weak, referent);
  jvm.collect_fully();
  jvm.drop(referent);
  jvm.fill_eden();
  EXPECT_FALSE(jvm.is_cleared(reference));
  jvm.work(kOneSecond);
  EXPECT_TRUE(jvm.is_cleared(reference));
}

TEST(AFullCollectionOfG1, AbandonsTheCycle) {
  G1Jvm jvm("-Xmn4m -XX:InitiatingHeapOccupancyPercent=0");
  for (int i = 0; i < 50'000; ++i) jvm.make(Bytes{16});
  jvm.collect_fully();
  jvm.fill_eden();
  jvm.collect_fully();
  EXPECT_EQ(jvm.cycles.at(0).outcome, CycleOutcome::interrupted);
}

TEST(AFullCollectionOfG1, LeavesARegionThatIsNearlyAllAlive) {
  G1Jvm jvm("-Xmn4m");
  const std::vector<ObjectId> old = jvm.fill_old(2);
  for (std::size_t i = 0; i < 8; ++i) jvm.drop(old[i]);
  const std::uint64_t region = jvm.region_of(old.back());
  jvm.collect_fully();
  EXPECT_EQ(jvm.region_of(old.back()), region);
  jvm.drop(old[8]);
  jvm.collect_fully();
  EXPECT_EQ(jvm.region_of(old.back()), 0U);
}

TEST(AFullCollectionOfG1, MovesHumongousObjectsToMakeRoomOnlyFromJdk21) {
  const auto fragment_and_allocate = [](unsigned jdk) {
    G1Jvm jvm("-Xmn2m -XX:InitiatingHeapOccupancyPercent=100", jdk);
    std::vector<ObjectId> arrays;
    while (arrays.size() < 28) arrays.push_back(jvm.make(kMiB));
    for (std::size_t i = 0; i < arrays.size(); i += 2) jvm.drop(arrays[i]);
    jvm.make(8 * kMiB);
    return jvm.collections.back().reason.rule;
  };
  EXPECT_THROW(fragment_and_allocate(17), OutOfMemoryError);
  EXPECT_EQ(fragment_and_allocate(21), rule::kNoRegionsAfterFull);
}

CollectionRecord overflow_heap(G1Jvm& jvm, std::size_t one_kept_in) {
  for (std::size_t i = 0; jvm.collections.empty(); ++i) {
    const ObjectId made = jvm.make(8 * kKiB);
    if (i % one_kept_in != 0) jvm.drop(made);
  }
  return jvm.collections.front();
}

TEST(AnEvacuationFailure, MakesItsRegionsOldWholeWithoutAFullCollection) {
  G1Jvm jvm("-Xmn28m -XX:G1ReservePercent=0");
  const CollectionRecord pause = overflow_heap(jvm, 5);
  EXPECT_TRUE(pause.promotion_failed());
  EXPECT_GT(pause.regional.value().failed_regions, 0U);
  EXPECT_GT(pause.old_after, 28 * kMiB / 5);
  EXPECT_EQ(jvm.collections.size(), 1U);
}

TEST(AnEvacuationFailure, IsRetriedByTheNextPauseOnJdk25) {
  G1Jvm jvm("-Xmn28m -XX:G1ReservePercent=0", 25);
  ASSERT_TRUE(overflow_heap(jvm, 5).promotion_failed());
  const CollectionRecord next = jvm.fill_eden();
  EXPECT_EQ(next.kind, CollectionKind::young);
  EXPECT_EQ(next.regional.value().old_choice.value().rule, rule::kOldRetained);
}

TEST(G1OfJdk17, PausesEarlyWhileThePredictedSurvivorsStillFit) {
  G1Jvm jvm("-Xmn28m", 17);
  const CollectionRecord pause = overflow_heap(jvm, 5);
  EXPECT_EQ(pause.cause, GcCause::preventive_collection);
  EXPECT_FALSE(pause.promotion_failed());
}

TEST(G1OfJdk11, HasNoPreventivePauses) {
  G1Jvm jvm("-Xmn28m", 11);
  EXPECT_EQ(overflow_heap(jvm, 5).cause, GcCause::evacuation_pause);
}

TEST(G1, RunsAWholeCycleForSystemGcIfThatIsToBeConcurrent) {
  G1Jvm jvm("-XX:+ExplicitGCInvokesConcurrent");
  jvm.system_gc();
  EXPECT_EQ(jvm.cycles.at(0).outcome, CycleOutcome::completed);
  std::vector<PauseKind> kinds;
  for (const PauseRecord& pause : jvm.pauses) kinds.push_back(pause.kind);
  EXPECT_THAT(kinds, testing::ElementsAre(PauseKind::young, PauseKind::remark, PauseKind::cleanup));
}

TEST(G1, CollectsAnIdleProgramPeriodicallyAndShrinksItsHeap) {
  G1Jvm jvm("-Xms8m -Xmx64m -XX:G1PeriodicGCInterval=1000");
  jvm.drop(jvm.make(3 * kMiB, 1));
  jvm.drop(jvm.make(20 * kMiB, 1));
  jvm.work(3 * kOneSecond);
  EXPECT_EQ(jvm.collections.back().cause, GcCause::periodic_collection);
  EXPECT_EQ(jvm.runtime().heap->usage().whole().capacity, 8 * kMiB);
}

TEST(G1, OnJdk17KeepsTwoRegionsForTheArchiveOfARecordedJvmThroughEveryCollection) {
  const auto old_regions = [](const std::string& options, unsigned jdk, std::uint64_t classes) {
    std::vector<std::uint64_t> counts;
    for (const std::string collection : {"-XX:+ExplicitGCInvokesConcurrent ", "-XX:-ExplicitGCInvokesConcurrent "}) {
      G1Jvm jvm(collection + options, jdk);
      jvm.set_classes(classes);
      jvm.fill_eden();
      jvm.system_gc();
      counts.push_back(jvm.fill_eden().regional.value().before.value().old);
    }
    return counts;
  };
  EXPECT_THAT(old_regions("", 17, 500), testing::Each(2));
  EXPECT_THAT(old_regions("-Xshare:off", 17, 500), testing::Each(0));
  EXPECT_THAT(old_regions("", 17, 0), testing::Each(0));
  EXPECT_THAT(old_regions("", 21, 500), testing::Each(0));
}

TEST(G1, CopiesAtHalfSpeedAtWorstAfterALongTimeWithoutAPause) {
  const auto evacuating_after = [](std::uint64_t nanoseconds) {
    G1Jvm jvm("-Xmn2m");
    jvm.fill_eden();
    jvm.make(kEighthOfRegion);
    jvm.work(nanoseconds);
    return jvm.fill_eden().regional.value().evacuating.value();
  };
  EXPECT_EQ(evacuating_after(kOneSecond), evacuating_after(100 * kOneSecond));
  EXPECT_GT(evacuating_after(kOneSecond), evacuating_after(0));
  EXPECT_LE(evacuating_after(kOneSecond), 2 * evacuating_after(0));
}

TEST(G1, OnJdk17LeavesMoreCardsToEachPauseUntilRefinementHasNothingToDo) {
  G1Jvm jvm("-Xmn4m -XX:MaxTenuringThreshold=0", 17);
  constexpr std::uint32_t kCards = 600;
  constexpr std::uint32_t kSlotsOnCard = 128;
  const ObjectId table = jvm.make_array(kCards * kSlotsOnCard);
  jvm.collect_fully();
  const auto merged_cards = [&] {
    // Refined, each card would be in the sets of two regions.
    for (const std::uint32_t slot : {32U, 33U}) {
      for (std::uint32_t card = 0; card < kCards; ++card) jvm.make_in(table, card * kSlotsOnCard + slot, 2 * kKiB);
    }
    const Duration merging = jvm.fill_eden().regional.value().merging.value();
    for (std::uint32_t slot = 0; slot < kCards * kSlotsOnCard; ++slot) jvm.store(table, slot, ObjectId::null);
    return merging;
  };
  const Duration first = merged_cards();
  for (int pause = 0; pause < 20; ++pause) merged_cards();
  EXPECT_LT(merged_cards(), first * 3 / 4);
}

// Enqueueing them passes the marking's barrier, which must have marks for objects that are newer than it.
TEST(AYoungPauseOfG1, EnqueuesReferencesThatItHasPromotedDuringAMarking) {
  JvmConfig config = config_of(
      "-XX:+UseG1GC -Xms32m -Xmx32m -Xmn4m -XX:ParallelGCThreads=1 -XX:MaxTenuringThreshold=0 -XX:RefDiscoveryPolicy=1",
      nearest_jdk(17));
  config.costs.mark_object_g1 = Picoseconds{1000 * kOneSecond};
  TestJvm jvm(config);
  jvm.make(kKiB);
  jvm.collect_fully();
  jvm.request_gc(GcRequest::metadata);

  std::vector<ObjectId> references;
  while (references.size() < 5000) {
    const ObjectId referent = jvm.make(Bytes{16});
    references.push_back(jvm.make_reference(ReferenceKind::weak, referent));
    jvm.drop(referent);
  }
  jvm.fill_eden();
  ASSERT_TRUE(jvm.runtime().heap->marks_from_dead_objects());
  EXPECT_TRUE(std::ranges::all_of(references, [&](ObjectId each) { return jvm.is_old(each) && jvm.is_cleared(each); }));
}

TEST(G1, StartsWithTheClassDataArchiveInItsHighestRegions) {
  G1Jvm jvm("-Xms8m");
  jvm.load_archive(3, 1200 * kKiB);
  const std::vector<std::uint64_t> regions{jvm.region_of(jvm.make(400 * kKiB)), jvm.region_of(jvm.make(400 * kKiB)),
                                           jvm.region_of(jvm.make(400 * kKiB)), jvm.region_of(jvm.make(400 * kKiB))};
  EXPECT_THAT(regions, testing::ElementsAre(31, 31, 30, 7));
  EXPECT_EQ(jvm.fill_eden().old_before, 1200 * kKiB);
}

}  // namespace
}  // namespace gcsim
