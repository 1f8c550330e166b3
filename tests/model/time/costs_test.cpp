#include <string>

#include <gmock/gmock.h>

#include "model/time/cost_table.h"
#include "tests/model/support/test_jvm.h"

namespace gcsim {
namespace {

using namespace std::chrono_literals;

constexpr Picoseconds kSecond{1'000'000'000'000};

// That one cost is a second, so whole seconds of a pause count how often it was paid.
JvmConfig counting(Picoseconds CostTable::*cost, const std::string& options) {
  JvmConfig config = config_of("-Xms32m -Xmx32m -Xmn10m -XX:-UseAdaptiveSizePolicy " + options);
  config.costs.*cost = kSecond;
  return config;
}

TEST(FirstTouch, IsPaidOnceForEachPageOfBothSurvivorSpaces) {
  TestJvm jvm(counting(&CostTable::touch_page, "-XX:+UseSerialGC"));
  jvm.make(400 * kKiB);
  EXPECT_EQ(jvm.fill_eden().pause / 1s, 100);
  EXPECT_EQ(jvm.fill_eden().pause / 1s, 100);
  EXPECT_EQ(jvm.fill_eden().pause / 1s, 0);
}

TEST(FirstTouch, IsPaidForWhatAFullCollectionMovesAboveTheOldGenerationsHighestTop) {
  TestJvm jvm(counting(&CostTable::touch_page, "-XX:+UseSerialGC -XX:MarkSweepDeadRatio=0"));
  const ObjectId first = jvm.make(400 * kKiB);
  EXPECT_EQ(jvm.collect_fully().pause / 1s, 100);
  jvm.drop(first);
  jvm.make(440 * kKiB);
  EXPECT_EQ(jvm.collect_fully().pause / 1s, 10);
}

TEST(FirstTouch, IsTheProgramsForWhatItAllocatesInTheOldGeneration) {
  TestJvm jvm(counting(&CostTable::touch_page, "-XX:+UseSerialGC"));
  jvm.make(9 * kMiB);
  EXPECT_EQ(jvm.fill_eden().pause / 1s, 0);
}

TEST(FirstTouch, IsSharedByWorkersThatShareTheCopyingAndSparedByAlwaysPreTouch) {
  const auto seconds = [](const std::string& options, std::uint32_t objects) {
    TestJvm jvm(counting(&CostTable::touch_page, "-XX:+UseParallelGC " + options));
    const ObjectId table = jvm.make_array(objects);
    for (std::uint32_t slot = 0; slot < objects; ++slot) jvm.make_in(table, slot, 4 * kMiB / objects);
    return static_cast<double>(jvm.fill_eden().pause / 1s);
  };
  constexpr double kPages = 1024;
  EXPECT_NEAR(seconds("-XX:ParallelGCThreads=4", 1), kPages, 0.05 * kPages);
  EXPECT_THAT(seconds("-XX:ParallelGCThreads=4", 4096),
              testing::AllOf(testing::Ge(kPages / 4), testing::Lt(kPages / 2)));
  EXPECT_EQ(seconds("-XX:+AlwaysPreTouch", 1), 0);
}

TEST(CacheMisses, CostMoreTheLargerEdenIsUpToTheSizeOfTheCache) {
  const auto seconds = [](const std::string& young) {
    TestJvm jvm(counting(&CostTable::cache_miss, "-XX:+UseSerialGC -XX:-UseTLAB -Xms100m -Xmx100m -Xmn" + young));
    for (int i = 0; i < 100; ++i) {
      jvm.drop(jvm.make(8 * kKiB));
      jvm.make(Bytes{16});
    }
    return static_cast<double>(jvm.fill_eden().pause / 1s);
  };
  EXPECT_NEAR(seconds("10m"), 25, 1);
  EXPECT_NEAR(seconds("80m"), 100, 1);
}

TEST(DeadObjectsInEden, AreWalkedOnceByASerialCompactionAndNotByAParallelOne) {
  for (const bool is_serial : {true, false}) {
    TestJvm jvm(counting(&CostTable::walk_object, is_serial ? "-XX:+UseSerialGC" : "-XX:-ScavengeBeforeFullGC"));
    jvm.make(kKiB);
    for (int i = 0; i < 6; ++i) jvm.drop(jvm.make(kKiB));
    EXPECT_EQ(jvm.collect_fully().pause / 1s, is_serial ? 7 : 0);
    EXPECT_EQ(jvm.collect_fully().pause / 1s, is_serial ? 1 : 0);
  }
}

TEST(DeadObjectsInEden, AreWalkedAfterAFailedPromotion) {
  TestJvm jvm(counting(&CostTable::walk_object, "-XX:+UseSerialGC -XX:-UseTLAB"));
  jvm.make(21 * kMiB);
  jvm.make(3 * kMiB);
  jvm.drop(jvm.make(3 * kMiB));
  jvm.make(3 * kMiB);
  const CollectionRecord& young = jvm.collections.at(0);
  ASSERT_TRUE(young.promotion_failed());
  EXPECT_EQ(young.pause / 1s, 3);
}

TEST(LoadedClasses, LengthenYoungAndFullPauses) {
  TestJvm young(counting(&CostTable::young_class, "-XX:+UseSerialGC"));
  young.set_classes(7);
  EXPECT_EQ(young.fill_eden().pause / 1s, 7);
  TestJvm full(counting(&CostTable::full_class, "-XX:+UseSerialGC"));
  full.set_classes(9);
  EXPECT_EQ(full.collect_fully().pause / 1s, 9);
}

TEST(LoadedClasses, AreDearerToTheFirstYoungCollectionAfterTheirLoading) {
  TestJvm jvm(counting(&CostTable::new_class, "-XX:+UseSerialGC"));
  jvm.set_classes(7);
  EXPECT_EQ(jvm.fill_eden().pause / 1s, 7);
  EXPECT_EQ(jvm.fill_eden().pause / 1s, 0);
  jvm.set_classes(9);
  EXPECT_EQ(jvm.fill_eden().pause / 1s, 2);
}

TEST(AColdStart, GrowsWithTheTimeSinceTheLastCollectionAndAtMostDoublesTheCopying) {
  for (const char* const collector : {"-XX:+UseSerialGC", "-XX:+UseParallelGC", "-XX:+UseG1GC"}) {
    const auto seconds = [&](Duration since_last, int survivors) {
      JvmConfig config =
          config_of(collector + std::string(" -Xms32m -Xmx32m -XX:ParallelGCThreads=1"), nearest_jdk(21));
      config.costs.copy_object = kSecond;
      config.costs.cold_start = kSecond * 4;
      config.costs.allocate_byte = {};
      TestJvm jvm(config);
      jvm.fill_eden();
      for (int i = 0; i < survivors; ++i) jvm.make(Bytes{16});
      jvm.work(static_cast<std::uint64_t>(since_last.count()));
      return jvm.fill_eden().pause / 1s;
    };
    EXPECT_EQ(seconds(50ms, 10), 11) << collector;
    EXPECT_EQ(seconds(1h, 10), 14) << collector;
    EXPECT_EQ(seconds(1h, 3), 6) << collector;
  }
}

TEST(LoadedClasses, AreDearerToTheFirstCollectionOfParallelOld) {
  TestJvm jvm(counting(&CostTable::first_full_class, "-XX:+UseParallelGC -XX:-ScavengeBeforeFullGC"));
  jvm.set_classes(5);
  EXPECT_EQ(jvm.collect_fully().pause / 1s, 5);
  EXPECT_EQ(jvm.collect_fully().pause / 1s, 0);
}

TEST(CostFactors, ScaleTheirGroupAndObjectsScaleOnlyTheCostsOfAnObject) {
  const CostTable table;
  const CostTable costs = scaled(table, {.copying = 2, .objects = 10});
  EXPECT_EQ(costs.copy_object, table.copy_object * 20);
  EXPECT_EQ(costs.dirty_card, table.dirty_card * 2);
  EXPECT_EQ(costs.mark_object, table.mark_object * 10);
  EXPECT_EQ(costs.full_pause, table.full_pause);
}

TEST(CostFactors, OfCardsApplyOnTopOfCopyingAndToNothingElse) {
  CostTable expected = scaled({}, {.copying = 2});
  expected.dirty_card = CostTable{}.dirty_card * 6;
  EXPECT_EQ(scaled({}, {.copying = 2, .cards = 3}), expected);
}

TEST(DefaultCosts, DifferByCollectorAndByJdk) {
  const auto copying = [](std::string_view options, unsigned version) {
    return config_of(options, nearest_jdk(version)).costs.copy_object;
  };
  EXPECT_EQ(copying("-XX:+UseSerialGC", 21), CostTable{}.copy_object);
  EXPECT_NE(copying("-XX:+UseParallelGC", 21), CostTable{}.copy_object);
  EXPECT_NE(copying("-XX:+UseParallelGC", 21), copying("-XX:+UseParallelGC", 8));
}

}  // namespace
}  // namespace gcsim
