#include "reports/measures/run_meter.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "model/collectors/generational/rules.h"

namespace gcsim {
namespace {

using namespace std::chrono_literals;

// y: young. u: full, in place of a refused one. e: full, at once after a young one. s: System.gc().
RunMeasures totals_of(std::string_view letters) {
  RunMeter totals;
  std::uint64_t gc = 0;
  for (const char letter : letters) {
    const Rule rule = letter == 'y'   ? rule::kEdenFull
                      : letter == 'u' ? rule::kPromotionUnsafe
                      : letter == 'e' ? rule::kAverageExceedsFree
                                      : rule::kSystemGc;
    totals.on_collection(
        {.gc = ++gc, .kind = letter == 'y' ? CollectionKind::young : CollectionKind::full, .reason = {rule}});
  }
  return totals.finish({});
}

TEST(LockIn, TakesTenForcedFullCollectionsWithNoFreeYoungOneBetween) {
  EXPECT_FALSE(totals_of("uuuuuuuuuyuuuuuuuuu").locked_in());
  EXPECT_FALSE(totals_of("ssssssssssss").locked_in());
  EXPECT_FALSE(totals_of("yeyeyeyeyeyyeyeyeyeye").locked_in());
  EXPECT_TRUE(totals_of("yeyeyeyeyeyeyeyeyeye").locked_in());
  EXPECT_EQ(totals_of("yuyuuuuusuuuuuy").longest_streak.first_gc, 4);
  EXPECT_EQ(totals_of("yuyuuuuusuuuuuy").longest_streak.length, 10);
}

TEST(RunMeter, CountsAPauseThatFailsToEvacuateRegionsAmongItsKind) {
  RunMeter meter;
  const RegionalRecord promoting{.promoted = Bytes{30}};
  for (const CollectionKind kind : {CollectionKind::young, CollectionKind::mixed}) {
    meter.on_collection({.kind = kind, .regional = promoting});
    meter.on_collection({.kind = kind, .promotion_failure = PromotionFailure::no_room, .regional = promoting});
  }
  meter.on_cycle({.outcome = CycleOutcome::undone});
  const RunMeasures run = meter.finish({});
  EXPECT_EQ(run.young_collections, 2);
  EXPECT_EQ(run.mixed_collections, 2);
  EXPECT_EQ(run.evacuation_failures, 2);
  EXPECT_EQ(run.promotion_failures, 0);
  EXPECT_EQ(run.cycles, 1);
  EXPECT_EQ(run.promoted, Bytes{120});
  EXPECT_EQ(run.humongous_allocations, std::nullopt);
}

TEST(RunMeter, CountsAFailedYoungCollectionApartAndLeavesOutWhatItPromoted) {
  RunMeter meter;
  meter.on_collection({.kind = CollectionKind::young, .old_before = {100}, .old_after = {130}});
  meter.on_collection({.kind = CollectionKind::young,
                       .promotion_failure = PromotionFailure::no_block,
                       .old_before = {130},
                       .old_after = {200}});
  meter.on_collection({.kind = CollectionKind::full, .old_available = {7}});
  const RunMeasures run = meter.finish({.outcome = Outcome::out_of_memory});
  EXPECT_EQ(run.young_collections, 1);
  EXPECT_EQ(run.promotion_failures, 1);
  EXPECT_EQ(run.no_block_failures, 1);
  EXPECT_EQ(run.full_collections, 1);
  EXPECT_EQ(run.promoted, Bytes{30});
  EXPECT_EQ(run.final_old_available, Bytes{7});
  EXPECT_FALSE(run.completed());
}

TEST(RunMeter, HasNoUtilizationForAWindowLongerThanALogShowsAtOnce) {
  RunMeter meter;
  meter.on_pause({.start = 1s, .length = 25ms});
  EXPECT_EQ(meter.finish({.end = 20s}).in_100ms.minimum, 0.75);
  EXPECT_TRUE(meter.finish({.end = 20s}).in_10s.minimum);
  EXPECT_FALSE(meter.finish({.end = 20s}, 5s).in_10s.minimum);
}

}  // namespace
}  // namespace gcsim
