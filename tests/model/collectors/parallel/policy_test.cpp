// The parts of Parallel's sizing that a log does not show.

#include <array>
#include <chrono>

#include <gtest/gtest.h>

#include "model/collectors/parallel/adaptive_size_policy.h"
#include "model/collectors/parallel/dense_prefix.h"
#include "model/collectors/parallel/overhead_limit.h"

namespace gcsim {
namespace {

using namespace std::chrono_literals;

void collect(CollectionTimes& times, VirtualClock& clock, Duration gap, Duration pause, Bytes size = kMiB) {
  clock.wait(gap);
  times.begin(clock);
  clock.wait(pause);
  times.end(clock, size, true);
}

TEST(CollectionTimes, TheCostIsThePausesShareOfTheTimeSinceTheLastOneEnded) {
  VirtualClock clock;
  CollectionTimes times(Flags{});
  collect(times, clock, 90ms, 10ms);
  EXPECT_FLOAT_EQ(times.costs().cost, 0.1F);
  collect(times, clock, 70ms, 30ms);
  EXPECT_FLOAT_EQ(times.costs().cost, 0.2F);
  EXPECT_FLOAT_EQ(times.costs().padded_pause, 0.025F);
}

TEST(CollectionTimes, AnUnsampledCollectionOnlyRestartsTheGap) {
  VirtualClock clock;
  CollectionTimes times(Flags{});
  times.begin(clock);
  clock.wait(500ms);
  times.end(clock, kMiB, false);
  collect(times, clock, 30ms, 10ms);
  EXPECT_FLOAT_EQ(times.costs().cost, 0.25F);
  EXPECT_EQ(times.costs().pause_samples, 1U);
}

TEST(CollectionTimes, TheCostFadesOnceNoCollectionHasComeForTenIntervals) {
  VirtualClock clock;
  CollectionTimes times(Flags{});
  collect(times, clock, 90ms, 10ms);
  clock.wait(999ms);
  EXPECT_FLOAT_EQ(times.decayed_cost(clock, 10), 0.1F);
  clock.wait(3001ms);
  EXPECT_FLOAT_EQ(times.decayed_cost(clock, 10), 0.025F);
  EXPECT_FLOAT_EQ(times.decayed_cost(clock, 0), 0.1F);
}

TEST(CollectionTimes, NoticesWhenASmallerGenerationMeantALongerPause) {
  VirtualClock clock;
  CollectionTimes times(Flags{});
  collect(times, clock, 90ms, 10ms, 64 * kMiB);
  EXPECT_TRUE(times.costs().pause_follows_size);
  collect(times, clock, 90ms, 20ms, 32 * kMiB);
  EXPECT_FALSE(times.costs().pause_follows_size);
}

class SizePolicy : public testing::Test {
 protected:
  SizePolicy() {
    setup_.flags.min_heap_free_ratio = 0;
    setup_.flags.max_heap_free_ratio = 100;
    setup_.geometry = {.young = {8 * kMiB, 120 * kMiB, 400 * kMiB},
                       .old = {8 * kMiB, 200 * kMiB, 800 * kMiB},
                       .initial_survivor = 10 * kMiB};
    heap_ = {.young = initial_young_layout(setup_.geometry), .old = {50 * kMiB, 200 * kMiB}};
  }

  // The eden and the room for promotion, both 100 MiB at first, that one full collection asks for, in KiB.
  [[nodiscard]] std::array<std::uint64_t, 2> sizes_after_full() const {
    const auto sizes = PSAdaptiveSizePolicy(setup_).compute_generation_sizes(costs_, heap_, CollectionKind::full);
    return {sizes.eden.desired / kKiB, sizes.promo.desired / kKiB};
  }

  JvmSetup setup_;
  HeapAfterCollection heap_;
  GcCosts costs_{.minor = {.cost = 0.375, .padded_pause = 0.02, .cost_samples = 5},
                 .major = {.cost = 0.125, .padded_pause = 0.2},
                 .decayed_major_cost = 0.125};
};

TEST_F(SizePolicy, ForThroughputEachGenerationGrowsByItsShareOfTheCost) {
  EXPECT_EQ(sizes_after_full(), (std::array<std::uint64_t, 2>{175 * 1024UL, 125 * 1024UL}));
}

TEST_F(SizePolicy, AMissedPauseGoalShrinksOnlyTheGenerationWithTheLongerPause) {
  setup_.flags.max_gc_pause_millis = 10;
  EXPECT_EQ(sizes_after_full(), (std::array<std::uint64_t, 2>{100 * 1024UL, 95 * 1024UL}));
  costs_.minor.padded_pause = 0.3;
  EXPECT_EQ(sizes_after_full(), (std::array<std::uint64_t, 2>{95 * 1024UL, 100 * 1024UL}));
}

TEST_F(SizePolicy, AMissedMinorPauseGoalShrinksEdenUnlessThatHasNotHelped) {
  setup_.flags.max_gc_minor_pause_millis = 10;
  EXPECT_EQ(sizes_after_full(), (std::array<std::uint64_t, 2>{95 * 1024UL, 100 * 1024UL}));
  costs_.minor.pause_follows_size = false;
  EXPECT_EQ(sizes_after_full(), (std::array<std::uint64_t, 2>{100 * 1024UL, 100 * 1024UL}));
}

TEST_F(SizePolicy, OnceTheMajorCostHasFadedBelowTheGoalBothGenerationsShrink) {
  costs_.minor.cost = 0.005;
  costs_.decayed_major_cost = 0.001;
  EXPECT_EQ(sizes_after_full(), (std::array<std::uint64_t, 2>{99'840, 99'840}));
  setup_.flags.use_adaptive_size_policy_footprint_goal = false;
  EXPECT_EQ(sizes_after_full(), (std::array<std::uint64_t, 2>{100 * 1024UL, 100 * 1024UL}));
}

TEST_F(SizePolicy, APretenuredObjectAddsItsWordsToEveryLaterPromotionSample) {
  PSAdaptiveSizePolicy policy(setup_);
  policy.sample_pretenured(12 * kMiB + Bytes{16});
  for (int i = 0; i < 3; ++i) {
    EXPECT_EQ(policy.sample_scavenge({}), 1572866.25F);
  }
}

TEST_F(SizePolicy, TheHeapIsNearlyFullOnlyIfEdenIsToo) {
  PSAdaptiveSizePolicy policy(setup_);
  heap_.old = {790 * kMiB, 800 * kMiB};
  heap_.eden_used = 375 * kMiB;
  policy.compute_generation_sizes(costs_, heap_, CollectionKind::full);
  EXPECT_TRUE(policy.heap_is_nearly_full(heap_));
  heap_.eden_used = 370 * kMiB;
  EXPECT_FALSE(policy.heap_is_nearly_full(heap_));
}

TEST(OldGrowth, IsByMinHeapDeltaBytesOrElseByWhatIsNeededOrElseByWhatIsLeft) {
  const Flags flags{.min_heap_delta_bytes = 4 * kMiB};
  const GenerationSizes limits{.max = 20 * kMiB};
  EXPECT_EQ(grown_old_capacity(10 * kMiB, kKiB, limits, flags), 14 * kMiB);
  EXPECT_EQ(grown_old_capacity(18 * kMiB, kKiB, limits, flags), 18 * kMiB + 512 * kKiB);
  EXPECT_EQ(grown_old_capacity(18 * kMiB, 5 * kMiB, limits, flags), 20 * kMiB);
}

// Runs a pause with one full collection, and says whether the request that caused it has to fail.
bool full_collection(OverheadLimit& limit, double cost, const Flags& flags = {}) {
  limit.begin_pause();
  const bool clears = limit.wants_soft_references_cleared();
  limit.judge_full_collection(cost, true, flags);
  if (clears) limit.note_soft_references_cleared();
  return limit.take_verdict();
}

TEST(OverheadLimit, TheFifthFutileCollectionInARowClearsSoftReferencesAndFails) {
  OverheadLimit limit;
  for (int i = 0; i < 4; ++i) {
    EXPECT_FALSE(limit.wants_soft_references_cleared());
    EXPECT_FALSE(full_collection(limit, 0.99));
  }
  EXPECT_TRUE(limit.wants_soft_references_cleared());
  EXPECT_TRUE(full_collection(limit, 0.99));
}

TEST(OverheadLimit, AfterANearMissEveryFullCollectionClearsSoftReferences) {
  OverheadLimit limit;
  for (int i = 0; i < 10; ++i) full_collection(limit, i < 4 ? 0.99 : 0.01);
  EXPECT_TRUE(limit.wants_soft_references_cleared());
}

TEST(OverheadLimit, ACheapCollectionOrAScavengeStartsTheCountAgain) {
  OverheadLimit limit;
  for (int i = 1; i <= 20; ++i) EXPECT_FALSE(full_collection(limit, i % 5 == 0 ? 0.97 : 0.99));
  for (int i = 1; i <= 20; ++i) {
    EXPECT_FALSE(full_collection(limit, 0.99));
    if (i % 4 == 0) limit.note_successful_scavenge();
  }
}

TEST(OverheadLimit, CanBeTurnedOff) {
  OverheadLimit limit;
  for (int i = 0; i < 20; ++i) EXPECT_FALSE(full_collection(limit, 0.99, {.use_gc_overhead_limit = false}));
}

TEST(DensePrefix, TakesInRegionsThatAreNearlyFullButASolidOneDoesNot) {
  const Bytes nearly = kRegionSize - kKiB;
  const std::array live{kRegionSize, nearly, nearly, nearly, kKiB, kKiB, kKiB, kKiB};
  const RegionSummary old{.live = live, .used = 8 * kRegionSize, .capacity = 8 * kRegionSize};
  EXPECT_EQ(solid_prefix(old), 1U);
  EXPECT_EQ(dense_prefix(old, {.mark_sweep_dead_ratio = 1}), 4U);
}

TEST(DensePrefix, OfAnEmptyOrDeadGenerationIsEmpty) {
  const std::array<Bytes, 2> dead{};
  EXPECT_EQ(dense_prefix({.live = {}, .capacity = kMiB}, {}), 0U);
  EXPECT_EQ(dense_prefix({.live = dead, .used = kMiB, .capacity = kMiB}, {}), 0U);
}

TEST(MaximumCompaction, ComesThirdAndThenTwentyOneAfterTheLatest) {
  MaximumCompactionSchedule schedule;
  for (std::uint64_t collection = 1; collection <= 60; ++collection) {
    EXPECT_EQ(schedule.decide(collection, collection == 30, {}),
              collection == 3 || collection == 24 || collection == 30 || collection == 51);
  }
}

TEST(MaximumCompaction, NeverComesByIntervalOnJdk7) {
  MaximumCompactionSchedule schedule;
  for (std::uint64_t collection = 1; collection <= 60; ++collection) {
    EXPECT_EQ(schedule.decide(collection, false, {.jdk = kJdk7}), collection == 3);
  }
}

}  // namespace
}  // namespace gcsim
