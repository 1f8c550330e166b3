#include <algorithm>
#include <string>
#include <vector>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "model/base/layout.h"
#include "model/collectors/generational/rules.h"
#include "tests/model/support/experiments.h"

namespace gcsim {
namespace {

using testing::ElementsAre;

// Eden has 3 MiB, each survivor space 512 KiB and the old generation 8 MiB.
std::string one_worker(const std::string& more = "") {
  return "-XX:+UseParallelGC -XX:ParallelGCThreads=1 -XX:-UseAdaptiveSizePolicy -XX:+VerifyAfterGC -Xms12m -Xmx12m "
         "-Xmn4m " +
         more;
}

std::vector<Rule> rules_since(const TestJvm& jvm, std::size_t first) {
  std::vector<Rule> rules;
  for (std::size_t i = first; i < jvm.collections.size(); ++i) rules.push_back(jvm.collections[i].reason.rule);
  return rules;
}

// Objects of 64 KiB, in the old generation in this order and with nothing between them.
std::vector<ObjectId> make_old(TestJvm& jvm, std::size_t count) {
  std::vector<ObjectId> objects;
  while (objects.size() < count) {
    objects.push_back(jvm.make(64 * kKiB));
    if (objects.size() % 32 == 0 || objects.size() == count) jvm.system_gc();
  }
  return objects;
}

TEST(Scavenge, FollowsTheLastSlotFirstAndDepthFirst) {
  TestJvm jvm(one_worker());
  const ObjectId root = jvm.make_array(2);
  const ObjectId a = jvm.make_in(root, 0, Bytes{24}, 1);
  const ObjectId b = jvm.make_in(root, 1, Bytes{24}, 1);
  const ObjectId below_a = jvm.make_in(a, 0, Bytes{16});
  const ObjectId below_b = jvm.make_in(b, 0, Bytes{16});
  jvm.fill_eden();
  EXPECT_THAT(jvm.by_address({root, a, b, below_a, below_b}), ElementsAre(root, b, below_b, a, below_a));
}

TEST(Scavenge, CountsWholeBuffersAsUsedButPutsALargeObjectBesideThem) {
  TestJvm jvm(one_worker());
  jvm.make(Bytes{16});
  jvm.make(40 * kKiB);
  const CollectionRecord young = jvm.fill_eden();
  EXPECT_EQ(young.survivor_after, 72 * kKiB);
  EXPECT_EQ(young.copies.survivor_buffer_waste, 32 * kKiB - Bytes{16});
}

TEST(Scavenge, PromotesEverythingOnceToSpaceHasNoRoomForABuffer) {
  TestJvm jvm(one_worker());
  const ObjectId large = jvm.make(490 * kKiB);
  const ObjectId small = jvm.make(Bytes{16});
  const ObjectId would_fit = jvm.make(20 * kKiB);
  jvm.fill_eden();
  EXPECT_FALSE(jvm.is_old(large));
  EXPECT_TRUE(jvm.is_old(small));
  EXPECT_TRUE(jvm.is_old(would_fit));
}

TEST(Scavenge, KeepsAFinalizableObjectInABufferOfTheCallingThread) {
  TestJvm jvm(one_worker());
  const ObjectId finalizable = jvm.make(Bytes{16});
  jvm.make_reference(ReferenceKind::final, finalizable);
  jvm.drop(finalizable);
  EXPECT_EQ(jvm.fill_eden().survivor_after, 64 * kKiB);
}

TEST(Scavenge, DiscoversAReferenceToACopiedObjectButNotToAnOldOne) {
  TestJvm jvm(one_worker());
  const ObjectId old = jvm.make(Bytes{16});
  jvm.system_gc();
  jvm.make_reference(ReferenceKind::weak, old);
  jvm.make_reference(ReferenceKind::phantom, jvm.make(Bytes{16}));
  EXPECT_THAT(jvm.fill_eden().references.discovered, ElementsAre(0, 0, 0, 1));
}

TEST(Scavenge, ThatFailsTakesNoSampleAndIsFollowedByAFullCollection) {
  TestJvm jvm(one_worker("-XX:-ScavengeBeforeFullGC"));
  make_old(jvm, 112);
  for (int i = 0; i < 32; ++i) jvm.make(64 * kKiB);
  const CollectionRecord young = jvm.fill_eden();
  EXPECT_EQ(young.promotion_failure, PromotionFailure::no_room);
  EXPECT_EQ(young.eden_after, young.eden_before);
  EXPECT_EQ(young.attempt.value().sample, std::nullopt);
  EXPECT_THAT(rules_since(jvm, young.gc), ElementsAre(rule::kPromotionFailed));
  EXPECT_EQ(jvm.collections.back().cause, GcCause::ergonomics);
}

TEST(Parallel, CollectsFullyWhenTheAverageWouldNotFitAndThenSkipsScavenges) {
  TestJvm jvm(one_worker("-XX:-ScavengeBeforeFullGC -XX:+AlwaysTenure"));
  make_old(jvm, 80);
  const std::size_t first = jvm.collections.size();
  jvm.make(kMiB);
  jvm.make(kMiB);
  jvm.fill_eden();
  EXPECT_TRUE(jvm.fill_eden().attempt.value().refused);
  EXPECT_THAT(rules_since(jvm, first), ElementsAre(rule::kEdenFull, rule::kAverageExceedsFree, rule::kScavengeSkipped));
}

TEST(Parallel, SystemGcIsAScavengeAndAFullCollectionInOnePause) {
  TestJvm jvm(one_worker());
  jvm.system_gc();
  EXPECT_THAT(rules_since(jvm, 0), ElementsAre(rule::kBeforeFull, rule::kSystemGc));
  EXPECT_EQ(jvm.pauses.size(), 1U);
}

TEST(Parallel, PutsAnObjectOfHalfOfEdenInTheOldGenerationRatherThanCollect) {
  TestJvm jvm(one_worker());
  EXPECT_FALSE(jvm.is_old(jvm.make(2 * kMiB)));
  EXPECT_TRUE(jvm.is_old(jvm.make(1536 * kKiB)));
  EXPECT_TRUE(jvm.collections.empty());
}

TEST(Parallel, TriesEverythingBeforeItRunsOutOfMemory) {
  TestJvm jvm(one_worker());
  EXPECT_THROW(jvm.make(9 * kMiB), OutOfMemoryError);
  EXPECT_THAT(rules_since(jvm, 0), ElementsAre(rule::kEdenFull, rule::kBeforeFull, rule::kRequestUnsettled,
                                               rule::kBeforeFull, rule::kLastDitch));
  EXPECT_FALSE(jvm.finish().overhead_limit_exceeded);
}

TEST(Parallel, GivesUpOnAProgramThatDoesLittleButCollect) {
  const auto fill_slowly = [](TestJvm& jvm) {
    for (int i = 0; i < 2780; ++i) jvm.make(4 * kKiB);
    for (int i = 0; i < 20; ++i) jvm.fill_eden();
  };
  const std::string options = one_worker("-XX:+UseAdaptiveSizePolicy -XX:GCTimeLimit=50 -XX:GCHeapFreeLimit=30 ");
  TestJvm limited(options + "-XX:-UsePSAdaptiveSurvivorSizePolicy");
  EXPECT_THROW(fill_slowly(limited), OutOfMemoryError);
  EXPECT_TRUE(limited.finish().overhead_limit_exceeded);
  TestJvm unlimited(options + "-XX:-UsePSAdaptiveSurvivorSizePolicy -XX:-UseGCOverheadLimit");
  EXPECT_NO_THROW(fill_slowly(unlimited));
}

TEST(ParallelOld, LeavesALittleDeadSpaceInTheDensePrefixUnlessAskedToCompactFully) {
  for (const bool asked : {false, true}) {
    TestJvm jvm(one_worker(std::string("-XX:-ScavengeBeforeFullGC -XX:HeapFirstMaximumCompactionCount=0 -XX:") +
                           (asked ? "+" : "-") + "UseMaximumCompactionOnSystemGC"));
    const std::vector<ObjectId> objects = make_old(jvm, 112);
    jvm.drop(objects[1]);
    for (std::size_t i = 64; i < 111; ++i) jvm.drop(objects[i]);
    const CollectionRecord full = jvm.collect_fully();
    EXPECT_EQ(full.dead_wood, asked ? Bytes{} : 64 * kKiB);
    EXPECT_EQ(full.old_after, full.marked + full.dead_wood);
  }
}

TEST(ParallelOld, MovesYoungObjectsARegionAtATimeWhereTheSerialCompactorFillsTheOldGeneration) {
  for (const bool parallel_old : {true, false}) {
    TestJvm jvm(
        one_worker(parallel_old ? "-XX:-ScavengeBeforeFullGC" : "-XX:-ScavengeBeforeFullGC -XX:-UseParallelOldGC"));
    make_old(jvm, 126);
    for (int i = 0; i < 4; ++i) jvm.make(64 * kKiB);
    const CollectionRecord full = jvm.collect_fully();
    EXPECT_EQ(full.eden_after, (parallel_old ? 256 : 128) * kKiB);
  }
}

TEST(PSMarkSweep, LeavesDeadWoodInEdenToo) {
  TestJvm jvm(one_worker("-XX:-ScavengeBeforeFullGC -XX:-UseParallelOldGC -XX:-UseTLAB"));
  make_old(jvm, 128);
  jvm.make(kKiB);
  jvm.drop(jvm.make(kKiB));
  jvm.make(kKiB);
  EXPECT_EQ(jvm.collect_fully().eden_after, 3 * kKiB);
}

// The count shows whether a final reference was reached before its referent, which is in the given slot of a table.
std::uint64_t finals_discovered(const Jdk& jdk, const std::string& options, std::uint32_t slot) {
  TestJvm jvm(one_worker("-XX:-ScavengeBeforeFullGC " + options), jdk);
  const ObjectId referent = jvm.make_in(jvm.make_array(8192), slot, Bytes{16});
  jvm.drop(jvm.make_reference(ReferenceKind::final, referent));
  return jvm.collect_fully().references.discovered[static_cast<std::size_t>(ReferenceKind::final)];
}

TEST(Parallel, MarksTheFinalizerListWhenTheRealJvmsDo) {
  EXPECT_EQ(finals_discovered(kJdk8, "", 0), 0U);
  EXPECT_EQ(finals_discovered(kJdk8, "", 8000), 1U);
  EXPECT_EQ(finals_discovered(kJdk7, "", 0), 1U);
  EXPECT_EQ(finals_discovered(kJdk7, "-XX:-UseParallelOldGC", 0), 0U);
}

std::string with_workers(unsigned workers, const std::string& more = "") {
  return "-XX:+UseParallelGC -Xms256m -Xmx256m -Xmn96m -XX:ParallelGCThreads=" + std::to_string(workers) + " " + more;
}

// How much faster eight workers scavenge 200,000 nodes with so many children each than one does.
double speed_up(std::uint32_t children) {
  const auto pause = [&](unsigned workers) {
    TestJvm jvm(with_workers(workers));
    std::vector<ObjectId> nodes{jvm.make_array(children)};
    for (std::uint32_t i = 0; i < 200'000; ++i) {
      nodes.push_back(jvm.make_in(nodes[i / children], i % children, Bytes{24}, children));
    }
    return to_seconds(jvm.fill_eden().pause);
  };
  return pause(1) / pause(8);
}

TEST(ParallelWorkers, ShareATree) { EXPECT_THAT(speed_up(2), testing::AllOf(testing::Ge(3.5), testing::Le(8))); }

TEST(ParallelWorkers, CannotShareALinkedList) { EXPECT_LE(speed_up(1), 1.5); }

TEST(ParallelWorkers, ClearTheSameWeakReferencesFasterWithParallelRefProcEnabled) {
  TestJvm alone(with_workers(8, ""));
  TestJvm together(with_workers(8, "-XX:+ParallelRefProcEnabled"));
  EXPECT_GE(time_to_clear_weak_references(alone, 3), 3 * time_to_clear_weak_references(together, 3));
}

TEST(ParallelWorkers, CompactToTheSameLayoutHoweverManyTheyAre) {
  const auto layout = [](unsigned workers) {
    TestJvm jvm(with_workers(workers, "-XX:-ScavengeBeforeFullGC"));
    const ObjectId table = jvm.make_array(5000);
    std::vector<ObjectId> objects;
    for (std::uint32_t i = 0; i < 5000; ++i) objects.push_back(jvm.make_in(table, i * 7 % 5000, kKiB));
    const Duration pause = jvm.collect_fully().pause;
    return std::pair{jvm.by_address(objects), pause};
  };
  const auto [alone, slow] = layout(1);
  const auto [together, fast] = layout(8);
  EXPECT_EQ(alone, together);
  EXPECT_LT(fast, slow);
}

TEST(ParallelScavenge, PaysForEveryChunkOfAnArrayHoweverFewSlotsItUses) {
  const auto pause_with = [](const std::string& option) {
    JvmConfig config = config_of(one_worker(option));
    config.costs.array_chunk = Picoseconds{1'000'000};
    config.costs.cold_start = {};
    TestJvm jvm(config);
    jvm.make(kObjectHeaderSize + kSlotSize * 1000, 1);
    jvm.fill_eden();
    return jvm.pauses.front().length;
  };
  EXPECT_EQ(pause_with("") - pause_with("-XX:-PSChunkLargeArrays"), std::chrono::microseconds{1000 / 50});
}

}  // namespace
}  // namespace gcsim
