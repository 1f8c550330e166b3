#include <cstdint>
#include <string>
#include <utility>

#include <gtest/gtest.h>

#include "model/config/estimator_flags.h"
#include "model/stats/collection_outcome.h"
#include "model/stats/gc_stats.h"
#include "tests/model/support/test_jvm.h"

namespace gcsim {
namespace {

// Eden holds 1000 bytes and a survivor space 100.
class SurvivalEstimator : public testing::Test {
 protected:
  static CollectionOutcome young(std::uint64_t alive_in_eden) {
    return {.eden_before = {1000},
            .live = YoungLive{.eden = {alive_in_eden}},
            .next = {.eden_capacity = {1000}, .to_capacity = {100}}};
  }
  static CollectionOutcome full(std::uint64_t alive_in_eden, std::uint64_t room = 5000) {
    CollectionOutcome outcome = young(alive_in_eden);
    outcome.full = true;
    outcome.old_available = {room};
    return outcome;
  }
  std::uint64_t after(const CollectionOutcome& outcome) {
    stats_.observe(outcome);
    return stats_.padded_average_promoted_in_bytes().count;
  }

 private:
  GCStats stats_{estimator_settings({.promotion_estimator = "survival"}, &Flags::adaptive_size_policy_weight)};
};

TEST_F(SurvivalEstimator, KeepsRoomForWhatTheSurvivorSpaceCannotHold) {
  EXPECT_EQ(after(young(300)), 200U);
  EXPECT_EQ(after(young(80)), 0U);
}

TEST_F(SurvivalEstimator, KeepsRoomForAllThatSurvivesIfTheThresholdIsZero) {
  CollectionOutcome outcome = young(80);
  outcome.next.tenures_at_once = true;
  EXPECT_EQ(after(outcome), 80U);
}

TEST_F(SurvivalEstimator, ForeseesSurvivorsComingOfAgeAndLearnsHowManyDo) {
  CollectionOutcome outcome = young(40);
  outcome.next.survivors = outcome.next.due_survivors = {40};
  EXPECT_EQ(after(outcome), 40U);
  outcome.survivors_before = {40};
  outcome.live->survivors = outcome.copies.promoted_aged = {10};
  EXPECT_EQ(after(outcome), 10U);
}

TEST_F(SurvivalEstimator, ExpectsMoreOfALargerEdenButNoLessOfASmallerOne) {
  CollectionOutcome outcome = young(300);
  outcome.next.eden_capacity = {2000};
  EXPECT_EQ(after(outcome), 500U);
  outcome.eden_before = {2000};
  outcome.next.eden_capacity = {500};
  EXPECT_EQ(after(outcome), 200U);
}

TEST_F(SurvivalEstimator, ExpectsARiseToGoOn) {
  after(young(100));
  EXPECT_EQ(after(young(300)), 400U);
}

TEST_F(SurvivalEstimator, LearnsFromAFullCollectionThatABurstIsOver) {
  after(young(900));
  EXPECT_EQ(after(full(900)), 800U);
  EXPECT_EQ(after(full(50)), 0U);
}

TEST_F(SurvivalEstimator, LearnsNothingFromAnEdenThatWasNearlyEmpty) {
  after(young(300));
  CollectionOutcome early = full(0);
  early.eden_before = {10};
  EXPECT_EQ(after(early), 200U);
}

TEST_F(SurvivalEstimator, RemembersABurstUntilTheNextFullCollectionIfOneWouldMakeRoomForIt) {
  for (const auto& [room, expected] : {std::pair{800U, 800U}, {799U, 0U}}) {
    after(full(0, room));
    after(young(900));
    for (int i = 0; i < 20; ++i) after(young(0));
    EXPECT_EQ(after(young(0)), expected);
    EXPECT_EQ(after(full(0)), 0U);
  }
}

TEST_F(SurvivalEstimator, AsksForRoomForWhatAFullCollectionLeftInTheYoungGeneration) {
  CollectionOutcome outcome = full(30, 0);
  outcome.next.eden_used = {30};
  EXPECT_EQ(after(outcome), 30U);
}

TEST_F(SurvivalEstimator, AddsAMarginAndTheWasteWhereWorkersCopyIntoBuffers) {
  CollectionOutcome outcome = young(300);
  outcome.copies = {.promoted_overflowed = {200}, .survivor_buffer_waste = {10}, .old_buffer_waste = {100}};
  EXPECT_EQ(after(outcome), (330U - 90U) * 3 / 2);
}

TEST_F(SurvivalEstimator, AllowsForTwiceTheSurvivalOnceASweepHasFreedRoom) {
  CollectionOutcome outcome = young(300);
  outcome.old_after = {500};
  EXPECT_EQ(after(outcome), 200U);
  outcome.old_before = {400};
  EXPECT_EQ(after(outcome), 500U);
}

TEST(AnEstimatorOfOutcomes, IsToldWhatEachCollectorFoundAliveInEdenAndAmongTheSurvivors) {
  for (const std::string collector : {"Serial", "ParNew", "Parallel", "ConcMarkSweep"}) {
    for (const bool fully : {false, true}) {
      TestJvm jvm("-XX:+Use" + collector + "GC -Xms32m -Xmx32m -Xmn10m -XX:-ScavengeBeforeFullGC");
      jvm.make(100 * kKiB);
      jvm.fill_eden();
      jvm.make(2 * kMiB);  // Too large for the survivor space.
      jvm.make(50 * kKiB);
      const YoungLive live = (fully ? jvm.collect_fully() : jvm.fill_eden()).young_live.value_or(YoungLive{});
      EXPECT_EQ(live.eden, 2 * kMiB + 50 * kKiB) << collector << fully;
      EXPECT_EQ(live.survivors, 100 * kKiB) << collector << fully;
    }
  }
}

TEST(AnEstimatorOfOutcomes, IsToldOfSurvivorsThatAreDueBeforeAnyIsPromoted) {
  for (const std::string collector : {"Serial", "Parallel", "ConcMarkSweep"}) {
    TestJvm jvm("-XX:+Use" + collector + "GC -Xms32m -Xmx32m -Xmn10m -XX:-UseAdaptiveSizePolicy " +
                "-XX:MaxTenuringThreshold=2 -XX:PromotionEstimator=survival -XX:SurvivalMargin=0");
    jvm.make(100 * kKiB);
    EXPECT_EQ(jvm.fill_eden().padded_avg_promoted, Bytes{}) << collector;
    EXPECT_EQ(jvm.fill_eden().padded_avg_promoted, 100 * kKiB) << collector;
    EXPECT_EQ(jvm.fill_eden().copies.promoted_aged, 100 * kKiB) << collector;
  }
}

}  // namespace
}  // namespace gcsim
