// What JDK 11 to 25 do otherwise than JDK 8. The orders and counts are those of real JVMs.

#include <algorithm>
#include <array>
#include <string>
#include <utility>
#include <vector>

#include <gmock/gmock.h>

#include "model/collectors/generational/rules.h"
#include "model/config/buffer_reserves.h"
#include "tests/model/support/test_jvm.h"

namespace gcsim {
namespace {

using testing::ElementsAre;
using testing::Pair;
using enum ReferenceKind;

// Eden has 8 MiB or a little less, and the old generation 22.
constexpr std::string_view kSerial = "-XX:+UseSerialGC -Xms32m -Xmx32m -Xmn10m -XX:+VerifyAfterGC";
constexpr std::string_view kParallel =
    "-XX:+UseParallelGC -XX:ParallelGCThreads=1 -XX:-UseAdaptiveSizePolicy -Xms32m -Xmx32m -Xmn10m -XX:+VerifyAfterGC";

struct JvmOf : TestJvm {
  JvmOf(unsigned version, std::string_view options, const std::string& more = "")
      : TestJvm(std::string(options) + " " + more, nearest_jdk(version)) {}
};

// Fills those slots of the table, and returns them in the order in which a young collection copies what they hold.
std::vector<std::uint32_t> order_of_slots(TestJvm& jvm, ObjectId table, std::vector<std::uint32_t> slots) {
  std::vector<ObjectId> held(std::ranges::max(slots) + 1);
  for (const std::uint32_t slot : slots) held[slot] = jvm.make_in(table, slot, Bytes{16});
  jvm.fill_eden();
  std::ranges::sort(slots, {}, [&](std::uint32_t slot) { return jvm.object(held[slot]).address(); });
  return slots;
}

std::vector<std::uint32_t> order_of_dirty_cards(JvmOf jvm) {
  const ObjectId table = jvm.make_array(4000);
  jvm.system_gc();
  return order_of_slots(jvm, table, {0, 1, 1000, 1001, 3000, 3001});
}

std::vector<Rule> rules_of(const TestJvm& jvm) {
  std::vector<Rule> rules;
  rules.reserve(jvm.collections.size());
  for (const CollectionRecord& collection : jvm.collections) rules.push_back(collection.reason.rule);
  return rules;
}

TEST(LaterCollectors, SerialTakesDirtyCardsFromTheBottomOn25) {
  EXPECT_THAT(order_of_dirty_cards({21, kSerial}), ElementsAre(3000, 3001, 1000, 1001, 0, 1));
  EXPECT_THAT(order_of_dirty_cards({25, kSerial}), ElementsAre(0, 1, 1000, 1001, 3000, 3001));
}

TEST(LaterCollectors, ParallelScansOnlyTheDirtyPartsOfAnArrayFrom17) {
  EXPECT_THAT(order_of_dirty_cards({11, kParallel}), ElementsAre(3001, 3000, 1001, 1000, 1, 0));
  EXPECT_THAT(order_of_dirty_cards({17, kParallel}), ElementsAre(1, 0, 1001, 1000, 3001, 3000));
}

TEST(LaterCollectors, ParallelTakesALongArrayFromTheFrontOn25) {
  JvmOf jvm(25, kParallel);
  EXPECT_THAT(order_of_slots(jvm, jvm.make_array(230), {0, 29, 30, 79, 80, 229}), ElementsAre(29, 0, 79, 30, 80, 229));
}

TEST(LaterCollectors, ParallelDiscoversReferencesByOtherTestsInEachJdk) {
  // To an old object, and to a young one that has been copied.
  const auto discovered = [](unsigned version) {
    JvmOf jvm(version, kParallel);
    const ObjectId old = jvm.make(Bytes{16});
    jvm.system_gc();
    jvm.make_reference(weak, old);
    jvm.make_reference(phantom, jvm.make(Bytes{16}));
    const auto counts = jvm.fill_eden().references.discovered;
    return std::pair(counts[static_cast<std::size_t>(weak)], counts[static_cast<std::size_t>(phantom)]);
  };
  EXPECT_THAT(discovered(11), Pair(0, 1));
  EXPECT_THAT(discovered(17), Pair(1, 0));
  EXPECT_THAT(discovered(21), Pair(0, 0));
}

TEST(LaterCollectors, ClearingAReferenceDirtiesNoCardOn17AndLaterOnlyIfItHadAReferent) {
  const auto dirty_cards = [](unsigned version, int clears) {
    JvmConfig config = config_of(kSerial, nearest_jdk(version));
    config.costs.dirty_card = Picoseconds{1'000'000'000'000};
    TestJvm jvm(config);
    const ObjectId reference = jvm.make_reference(weak, jvm.make(Bytes{16}));
    jvm.system_gc();
    Duration last{};
    for (int i = 0; i < clears; ++i) {
      jvm.clear(reference);
      last = jvm.fill_eden().pause;
    }
    return last / std::chrono::seconds{1};
  };
  EXPECT_EQ(dirty_cards(11, 2), 1);
  EXPECT_EQ(dirty_cards(17, 1), 0);
  EXPECT_EQ(dirty_cards(21, 1), 1);
  EXPECT_EQ(dirty_cards(21, 2), 0);
}

TEST(LaterCollectors, SerialGrowsTheOldGenerationWithoutAFullCollectionOn25) {
  const auto rules = [](unsigned version) {
    JvmOf jvm(version, "-XX:+UseSerialGC -Xms12m -Xmx32m -Xmn10m");
    jvm.make(3 * kMiB);
    jvm.fill_eden();
    return rules_of(jvm);
  };
  EXPECT_THAT(rules(21), ElementsAre(rule::kEdenFull, rule::kOldGrew));
  EXPECT_THAT(rules(25), ElementsAre(rule::kEdenFull));
}

TEST(LaterCollectors, SerialSamplesWhatAFullCollectionAddsToTheOldGenerationOn25) {
  const auto average = [](unsigned version) {
    JvmOf jvm(version, kSerial);
    jvm.make(3 * kMiB);
    return jvm.collect_fully().avg_promoted;
  };
  EXPECT_EQ(average(21), Bytes{});
  EXPECT_EQ(average(25), 3 * kMiB);
}

TEST(LaterCollectors, ParallelNoLongerAsksAfterAScavengeFrom17AndCountsRoomToGrowFrom21) {
  const auto rules = [](unsigned version) {
    JvmOf jvm(version, kParallel, "-Xms14m -XX:+AlwaysTenure");
    jvm.make(3 * kMiB);
    jvm.fill_eden();
    if (jvm.collections.size() == 1) jvm.fill_eden();
    return rules_of(jvm);
  };
  EXPECT_THAT(rules(11), ElementsAre(rule::kEdenFull, rule::kAverageExceedsFree));
  EXPECT_THAT(rules(17), ElementsAre(rule::kEdenFull, rule::kScavengeSkipped));
  EXPECT_THAT(rules(21), ElementsAre(rule::kEdenFull, rule::kEdenFull));
}

TEST(LaterCollectors, ParallelTriesNoScavengeForAnObjectThatFitsNowhereOn25) {
  JvmOf jvm(25, kParallel);
  EXPECT_THROW(jvm.make(23 * kMiB), OutOfMemoryError);
  EXPECT_THAT(rules_of(jvm), ElementsAre(rule::kLargeRequest, rule::kLastDitch));
}

TEST(LaterCollectors, AFillerJutsOutOfTheDensePrefixOn25IfADeadObjectStartsInItsLastWord) {
  const auto beyond_prefix = [](Bytes before_end) {
    JvmOf jvm(25, kParallel, "-XX:MarkSweepDeadRatio=1 -XX:-UseMaximumCompactionOnSystemGC");
    jvm.make(400 * kKiB);
    const std::array dead{jvm.make(112 * kKiB - before_end), jvm.make(kMiB)};
    jvm.make(kMiB);
    jvm.system_gc();
    for (const ObjectId object : dead) jvm.drop(object);
    return jvm.collect_fully().old_after - 512 * kKiB - kMiB;
  };
  EXPECT_EQ(beyond_prefix(Bytes{16}), Bytes{});
  EXPECT_EQ(beyond_prefix(Bytes{8}), Bytes{8});
}

TEST(LaterCollectors, ACycleOn11ScansADiscoveredReferenceAgainAndByReferentThenKeepsIt) {
  const auto is_cleared = [](unsigned version) {
    JvmOf jvm(version, "-XX:+UseConcMarkSweepGC -Xms32m -Xmx32m -Xmn10m -XX:MaxTenuringThreshold=0",
              "-XX:+ExplicitGCInvokesConcurrent -XX:RefDiscoveryPolicy=1");
    const ObjectId referent = jvm.make(Bytes{16});
    const ObjectId reference = jvm.make_reference(weak, referent);
    for (int i = 0; i < 2; ++i) jvm.fill_eden();
    jvm.drop(referent);
    jvm.system_gc();
    return jvm.is_cleared(reference);
  };
  EXPECT_TRUE(is_cleared(8));
  EXPECT_FALSE(is_cleared(11));
}

TEST(LaterCollectors, ATlabKeepsRoomForPrefetchingWhereCompiledCodeMayRun) {
  const auto reserve = [](unsigned version, const std::string& more) {
    return tlab_reserve(JvmOf(version, kSerial, more).runtime().config).count;
  };
  EXPECT_EQ(reserve(8, ""), 2U);
  EXPECT_EQ(reserve(11, "-Xint"), 72U);
  EXPECT_EQ(reserve(17, ""), 72U);
  EXPECT_EQ(reserve(17, "-Xint"), 2U);
  EXPECT_EQ(reserve(25, "-Xint -XX:+UseCompactObjectHeaders"), 0U);
}

}  // namespace
}  // namespace gcsim
