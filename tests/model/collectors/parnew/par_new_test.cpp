#include <algorithm>
#include <string>
#include <vector>

#include <gmock/gmock.h>

#include "model/spaces/plab_stats.h"
#include "model/time/work_queue.h"
#include "tests/model/support/experiments.h"

namespace gcsim {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::Ge;
using testing::Le;

// Eden has 8 MiB, each survivor space 4 and the old generation 16.
std::string par_new(unsigned workers, const std::string& more = "") {
  return "-XX:+UseConcMarkSweepGC -Xms32m -Xmx32m -Xmn16m -XX:SurvivorRatio=2 -XX:ParallelGCThreads=" +
         std::to_string(workers) + " " + more;
}

// Of the workers' part of a young collection, with one worker and with eight.
template <class Build>
double speed_up_on(Build build) {
  const auto length = [&](unsigned workers) {
    TestJvm jvm(par_new(workers));
    build(jvm);
    const WorkerRecord worker = jvm.fill_eden().workers.front();
    return to_seconds(worker.busy + worker.stealing + worker.idle);
  };
  return length(1) / length(8);
}

TEST(ParNew, CopiesAllChildrenAndScansTheLastFirst) {
  TestJvm jvm(par_new(1));
  EXPECT_EQ(order_of_copying_a_tree(jvm), "r a b ba bb aa ab");
}

TEST(ParNew, TakesEveryOtherChunkOfCardsAndWithinOneTheHighestRunFirst) {
  constexpr std::uint32_t kSlotsInChunk = 32768;
  TestJvm jvm(par_new(1));
  const ObjectId table = jvm.make_array(3 * kSlotsInChunk);
  jvm.system_gc();
  std::vector<ObjectId> at;
  for (const std::uint32_t slot : {0U, 1000U, kSlotsInChunk, 2 * kSlotsInChunk}) {
    at.push_back(jvm.make_in(table, slot, Bytes{16}));
  }
  jvm.fill_eden();
  EXPECT_THAT(jvm.by_address(at), ElementsAre(at[1], at[0], at[3], at[2]));
}

TEST(ParNew, LosesNothingWhenItsQueueOverflows) {
  constexpr std::uint64_t kTeeth = WorkQueue::kCapacity + 100;
  TestJvm jvm(par_new(1, "-XX:+VerifyAfterGC"));
  ObjectId node = jvm.make_array(2);
  for (std::uint64_t i = 0; i < kTeeth; ++i) {
    jvm.make_in(node, 0, Bytes{16});
    node = jvm.make_in(node, 1, Bytes{24}, 2);
  }
  const CopyVolumes copies = jvm.fill_eden().copies;
  EXPECT_EQ(copies.copied_objects + copies.promoted_objects, 2 * kTeeth + 1);
}

TEST(ParNew, CountsAWholeBufferAsUsed) {
  TestJvm jvm(par_new(1));
  jvm.make(Bytes{16});
  const CollectionRecord collection = jvm.fill_eden();
  EXPECT_EQ(collection.survivor_after, 8 * kKiB);
  EXPECT_EQ(collection.ages[1], Bytes{16});
}

TEST(ParNew, PromotesIntoCmsAtThreeWordsOrMoreAndTakesABlockForHeaders) {
  TestJvm jvm(par_new(1, "-XX:MaxTenuringThreshold=0"));
  jvm.make(Bytes{16});
  EXPECT_EQ(jvm.fill_eden().promoted(), Bytes{24 + 2096});
  jvm.make(Bytes{16});
  EXPECT_EQ(jvm.fill_eden().promoted(), Bytes{24});
}

TEST(ParNew, PromotesIntoTenuredByWholeBuffers) {
  TestJvm jvm("-XX:+UseParNewGC -XX:ParallelGCThreads=1 -Xms32m -Xmx32m -XX:MaxTenuringThreshold=0");
  jvm.make(Bytes{16});
  EXPECT_EQ(jvm.fill_eden().promoted(), 8 * kKiB);
}

TEST(ParNew, EightWorkersShareATreeButNotAList) {
  const double tree = speed_up_on([](TestJvm& jvm) {
    std::vector<ObjectId> nodes{jvm.make_array(2)};
    for (std::uint32_t i = 0; i < 60'000; ++i) nodes.push_back(jvm.make_in(nodes[i / 2], i % 2, Bytes{24}, 2));
  });
  const double list = speed_up_on([](TestJvm& jvm) {
    ObjectId node = jvm.make_array(2);
    for (int i = 0; i < 60'000; ++i) node = jvm.make_in(node, 0, Bytes{24}, 2);
  });
  EXPECT_THAT(tree, AllOf(Ge(3.5), Le(8)));
  EXPECT_LE(list, 1.5);
}

TEST(ParNew, ProcessesReferencesOnItsWorkersFasterAndClearsTheSameOnes) {
  TestJvm alone(par_new(8, "-Xms64m -Xmx64m -Xmn32m"));
  TestJvm together(par_new(8, "-Xms64m -Xmx64m -Xmn32m -XX:+ParallelRefProcEnabled"));
  EXPECT_GE(time_to_clear_weak_references(alone, 10), 3 * time_to_clear_weak_references(together, 10));
}

// The samples and sizes are those of a JDK 8 under -XX:+PrintPLAB.
TEST(ParNew, KeepsTheFinalizerListOverAnOldGenerationOfNoSize) {
  TestJvm jvm("-XX:+UseParNewGC -Xms8m -Xmx16m -XX:OldSize=0");
  const ObjectId finalizer = jvm.make_reference(ReferenceKind::final, jvm.make(Bytes{24}));
  jvm.drop(finalizer);
  EXPECT_EQ(jvm.fill_eden().kind, CollectionKind::young);
  EXPECT_TRUE(jvm.has(finalizer));
}

TEST(PLABStats, AveragesWhatWasUsed) {
  const JvmSetup jvm;
  PLABStats stats(jvm);
  std::vector<std::uint64_t> sizes;
  for (const std::uint64_t used : {74285, 97886, 50969}) {
    stats.adjust({.allocated{used + 100}, .wasted{60}, .unused{40}}, 1);
    sizes.push_back(stats.desired_size(1).count);
  }
  EXPECT_THAT(sizes, ElementsAre(74285, 91985, 61223));
}

TEST(PLABStats, AimsAtMoreRefillsTheMoreWasLeftEmpty) {
  const JvmSetup jvm;
  PLABStats stats(jvm);
  stats.adjust({.allocated{100'000}, .unused{60'000}}, 2);
  EXPECT_EQ(stats.desired_size(2), Words{40'000 / (3 * 2)});
}

}  // namespace
}  // namespace gcsim
