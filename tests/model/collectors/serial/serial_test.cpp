#include <string>
#include <vector>

#include <gmock/gmock.h>

#include "model/collectors/generational/rules.h"
#include "tests/model/support/experiments.h"

namespace gcsim {
namespace {

using testing::ElementsAre;

// Eden has 8 MiB, each survivor space 1 and the old generation 22.
std::string serial(const std::string& more = "") {
  return "-XX:+UseSerialGC -Xms32m -Xmx32m -Xmn10m -XX:+VerifyAfterGC " + more;
}

TEST(DefNew, CopiesBreadthFirst) {
  TestJvm jvm(serial());
  EXPECT_EQ(order_of_copying_a_tree(jvm), "r a b aa ab ba bb");
}

TEST(DefNew, TakesRunsOfDirtyCardsFromTheTopAndTheirSlotsFromTheBottom) {
  TestJvm jvm(serial());
  const ObjectId table = jvm.make_array(4000);
  jvm.system_gc();
  std::vector<ObjectId> at;
  for (const std::uint32_t slot : {0, 1, 1000, 1001, 3000, 3001}) at.push_back(jvm.make_in(table, slot, Bytes{16}));
  jvm.fill_eden();
  EXPECT_THAT(jvm.by_address(at), ElementsAre(at[4], at[5], at[2], at[3], at[0], at[1]));
}

TEST(DefNew, VisitsHeldObjectsInTheOrderOfTheirAllocation) {
  TestJvm jvm(serial());
  const std::vector ids{ObjectId{5000}, ObjectId{3000}, ObjectId{4000}};
  for (const ObjectId id : ids) jvm.allocate(id, Bytes{16}, 0);
  jvm.fill_eden();
  EXPECT_EQ(jvm.by_address(ids), ids);
}

TEST(DefNew, PromotesWhatADeadOldObjectPointsAtAndCanSaySo) {
  JvmConfig config = config_of(serial("-XX:MaxTenuringThreshold=0"));
  config.measure_dead_promotions = true;
  TestJvm jvm(config);
  const ObjectId parent = jvm.make_array(1);
  jvm.system_gc();
  const ObjectId child = jvm.make_in(parent, 0, Bytes{800});
  jvm.make(Bytes{80});
  jvm.drop(parent);

  const CollectionRecord young = jvm.fill_eden();
  EXPECT_TRUE(jvm.is_old(child));
  EXPECT_EQ(young.promoted(), Bytes{880});
  EXPECT_EQ(young.promoted_dead, Bytes{800});
}

TEST(DefNew, SplitsWhatReachesTheOldGenerationByCause) {
  TestJvm jvm(serial("-XX:MaxTenuringThreshold=1"));
  const ObjectId aged = jvm.make(Bytes{400});
  jvm.fill_eden();
  jvm.make(2 * kMiB);
  const ObjectId small = jvm.make(Bytes{16});
  jvm.make(9 * kMiB);

  const CollectionRecord young = jvm.fill_eden();
  EXPECT_EQ(young.copies.promoted_aged, Bytes{400});
  EXPECT_EQ(young.copies.promoted_overflowed, 2 * kMiB);
  EXPECT_EQ(young.pretenured, 9 * kMiB);
  EXPECT_TRUE(jvm.is_old(aged));
  EXPECT_FALSE(jvm.is_old(small));
}

TEST(Serial, RefusesAYoungCollectionOnTheAverageAndSaysWhy) {
  TestJvm jvm(serial());
  jvm.make(12 * kMiB);
  jvm.make(6 * kMiB);
  EXPECT_EQ(jvm.fill_eden().reason.rule, rule::kEdenFull);

  const CollectionRecord full = jvm.fill_eden();
  EXPECT_EQ(full.kind, CollectionKind::full);
  EXPECT_EQ(full.reason,
            (Reason{rule::kPromotionUnsafe, {(4 * kMiB).count, (6 * kMiB).count, full.eden_before.count}}));
  EXPECT_TRUE(full.attempt && full.attempt->refused);
  EXPECT_EQ(full.avg_promoted, 3 * kMiB);
}

TEST(Serial, FollowsAFailedPromotionWithAFullCollectionInTheSamePause) {
  TestJvm jvm(serial());
  jvm.drop(jvm.make(20 * kMiB));
  const ObjectId large = jvm.make(3 * kMiB);

  const CollectionRecord young = jvm.fill_eden();
  EXPECT_EQ(young.promotion_failure, PromotionFailure::no_room);
  EXPECT_EQ(young.eden_after, young.eden_before);
  ASSERT_EQ(jvm.collections.size(), 2U);
  EXPECT_EQ(jvm.collections[1].reason,
            (Reason{rule::kPromotionFailed, {(3 * kMiB).count, (2 * kMiB).count, (2 * kMiB).count}}));
  EXPECT_TRUE(jvm.is_old(large));
  ASSERT_EQ(jvm.pauses.size(), 1U);
  EXPECT_EQ(jvm.pauses[0].kind, PauseKind::full);
  EXPECT_EQ(jvm.pauses[0].length, young.pause + jvm.collections[1].pause);
}

TEST(Serial, CollectsFullyWhenTheOldGenerationGrewForPromotion) {
  TestJvm jvm("-XX:+UseSerialGC -Xms12m -Xmx32m -Xmn10m");
  jvm.make(3 * kMiB);
  jvm.fill_eden();
  ASSERT_EQ(jvm.collections.size(), 2U);
  EXPECT_EQ(jvm.collections[1].reason.rule, rule::kOldGrew);
  EXPECT_EQ(jvm.collections[1].old_capacity, 5 * kMiB);
}

TEST(Serial, PretenuresOnlyWhatMissesTheTlab) {
  TestJvm with_tlab(serial("-XX:PretenureSizeThreshold=1000"));
  EXPECT_FALSE(with_tlab.is_old(with_tlab.make(Bytes{2016})));
  TestJvm without(serial("-XX:PretenureSizeThreshold=1000 -XX:-UseTLAB"));
  EXPECT_TRUE(without.is_old(without.make(Bytes{2016})));
}

TEST(Serial, LeavesDeadWoodExceptAtEveryFourthFullCollection) {
  TestJvm jvm(serial());
  std::vector<ObjectId> arrays(8);
  for (ObjectId& array : arrays) array = jvm.make(100 * kKiB);
  jvm.system_gc();
  std::vector<std::uint64_t> reclaimed_kib;
  for (std::size_t i = 1; i < arrays.size(); ++i) {
    jvm.drop(arrays[i]);
    const CollectionRecord full = jvm.collect_fully();
    EXPECT_EQ(full.old_after, full.marked + full.dead_wood);
    reclaimed_kib.push_back((full.old_before - full.old_after) / kKiB);
  }
  EXPECT_THAT(reclaimed_kib, ElementsAre(0, 0, 300, 0, 0, 0, 400));
}

TEST(Serial, GivesBackAnOversizedOldGenerationInGrowingSteps) {
  TestJvm jvm("-XX:+UseSerialGC -Xms12m -Xmx128m -Xmn10m -XX:MarkSweepDeadRatio=0");
  jvm.drop(jvm.make(102 * kMiB));
  std::vector<std::uint64_t> capacities_mib(4);
  for (std::uint64_t& capacity : capacities_mib) capacity = jvm.collect_fully().old_capacity / kMiB;
  EXPECT_THAT(capacities_mib, ElementsAre(104, 93, 57, 2));
}

TEST(Serial, RunsOutOfMemoryOnlyAfterALastDitchCollection) {
  TestJvm jvm(serial());
  EXPECT_THROW(
      while (true) { jvm.make(kMiB); }, OutOfMemoryError);
  EXPECT_EQ(jvm.collections.back().reason.rule, rule::kLastDitch);
  const RunRecord run = jvm.finish();
  EXPECT_EQ(run.outcome, Outcome::out_of_memory);
  EXPECT_EQ(run.allocated, kMiB * run.allocated_objects);
  EXPECT_GE(run.allocated, 30 * kMiB);
}

TEST(Serial, IgnoresSystemGcWhenAskedTo) {
  TestJvm jvm(serial("-XX:+DisableExplicitGC"));
  jvm.system_gc();
  EXPECT_TRUE(jvm.collections.empty());
}

TEST(Time, IsWorkAndAllocationWithPausesOnTop) {
  TestJvm jvm(serial());
  jvm.work(5'000'000);
  jvm.fill_eden();
  const RunRecord run = jvm.finish();
  const Duration allocating = to_duration(CostTable{}.allocate_byte * run.allocated.count);
  EXPECT_EQ(run.end - run.start, Duration{5'000'000} + allocating + jvm.pauses.at(0).length);
  EXPECT_EQ(run.gc_cpu, jvm.pauses[0].length);
}

}  // namespace
}  // namespace gcsim
