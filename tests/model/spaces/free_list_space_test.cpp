#include "model/spaces/free_list/free_list_space.h"

#include <map>
#include <random>
#include <vector>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "model/spaces/free_list/coalescer.h"
#include "model/spaces/free_list/promotion_labs.h"

namespace gcsim {
namespace {

using ::testing::ElementsAre;
using ::testing::Pair;

constexpr Words kCapacity{100'000};

// A space in which these chunks alone are free.
FreeListSpace space_with(std::initializer_list<Chunk> chunks) {
  FreeListSpace space(Flags{}, kCapacity);
  space.reset_after_compaction(kCapacity, kCapacity);
  for (const Chunk chunk : chunks) space.lists().add(chunk);
  return space;
}

std::map<std::uint64_t, std::uint64_t> sizes_by_start(const FreeListSpace& space) {
  std::map<std::uint64_t, std::uint64_t> chunks;
  space.lists().for_each([&](const FreeLists::Entry& entry) {
    EXPECT_TRUE(chunks.emplace(entry.chunk.start.count, entry.chunk.size.count).second);
  });
  return chunks;
}

void sweep(FreeListSpace& space, const Flags& flags, std::initializer_list<Chunk> dead, SweepIntervals intervals = {}) {
  Coalescer coalescer(flags, space.lists(), space.capacity(), intervals);
  for (const Chunk chunk : dead) coalescer.free_dead(space.lists(), chunk);
  coalescer.advance(space.lists(), space.capacity());
  coalescer.yield(space.lists());
  space.lists().end_walk();
  space.lists().end_census();
}

TEST(FreeListSpace, ALargeRequestTakesTheLowPartOfTheBestFit) {
  FreeListSpace space = space_with({{{0}, {900}}, {{1000}, {400}}});
  EXPECT_EQ(space.allocate(Words{300}), Words{1000});
  EXPECT_THAT(sizes_by_start(space), ElementsAre(Pair(0, 900), Pair(1300, 100)));
}

TEST(FreeListSpace, NoSplitLeavesOneOrTwoWords) {
  FreeListSpace space = space_with({{{0}, {302}}});
  EXPECT_EQ(space.allocate(Words{300}), std::nullopt);
  space.lists().add({{1000}, {303}});
  EXPECT_EQ(space.allocate(Words{300}), Words{1000});
}

TEST(FreeListSpace, TheFirstChunkOfADictionaryListGoesLast) {
  FreeListSpace space = space_with({{{0}, {300}}, {{1000}, {300}}, {{2000}, {300}}});
  EXPECT_EQ(space.allocate(Words{300}), Words{1000});
  EXPECT_EQ(space.allocate(Words{300}), Words{2000});
  EXPECT_EQ(space.allocate(Words{300}), Words{0});
}

TEST(FreeListSpace, ASmallRequestCutsFourAtEachLevelAndKeepsTheLast) {
  FreeListSpace space = space_with({{{0}, {1000}}});
  EXPECT_EQ(space.allocate(Words{20}), Words{300});
  EXPECT_THAT(sizes_by_start(space), ElementsAre(Pair(0, 80), Pair(80, 80), Pair(160, 80), Pair(240, 20), Pair(260, 20),
                                                 Pair(280, 20), Pair(320, 680)));
}

TEST(FreeListSpace, TheLinearBlockCountsAsFreeAndServesOnlyTinyAndLargeRequests) {
  FreeListSpace space = space_with({{{0}, {16384}}});
  space.ensure_linear_block();
  EXPECT_EQ(space.free(), Words{16384});
  EXPECT_EQ(space.allocate(Words{15}), Words{0});
  EXPECT_EQ(space.allocate(Words{16}), std::nullopt);
  EXPECT_EQ(space.allocate(Words{257}), Words{15});
  EXPECT_EQ(PromotionLabs(Flags{}, 1).allocate(space, 0, Words{3}), std::nullopt);
}

TEST(FreeListSpace, GrowthJoinsTheLargestChunkAlone) {
  FreeListSpace space = space_with({{{99'700}, {300}}});
  space.grow(Words{512});
  EXPECT_THAT(sizes_by_start(space), ElementsAre(Pair(99'700, 812)));
  space.lists().add({{0}, {5000}});
  space.grow(Words{512});
  EXPECT_THAT(sizes_by_start(space), ElementsAre(Pair(0, 5000), Pair(99'700, 812), Pair(100'512, 512)));
}

TEST(PromotionLabs, OnlyMultiplesOfASizeCanServeIt) {
  FreeListSpace space = space_with({{{0}, {11}}, {{100}, {256}}});
  PromotionLabs labs(Flags{}, 1);
  EXPECT_EQ(labs.allocate(space, 0, Words{5}), std::nullopt);
  EXPECT_EQ(labs.allocate(space, 0, Words{4}), Words{100});
  EXPECT_EQ(labs.allocate(space, 0, Words{4}), Words{104});
}

TEST(PromotionLabs, UnusedBlocksGoBackAsSeparateChunks) {
  FreeListSpace space = space_with({{{0}, {1000}}});
  PromotionLabs labs(Flags{}, 2);
  EXPECT_EQ(labs.allocate(space, 0, Words{4}), Words{0});
  EXPECT_EQ(labs.allocate(space, 1, Words{4}), Words{64});
  labs.retire(space);
  EXPECT_EQ(space.free(), Words{992});
  EXPECT_EQ(space.lists().count(Words{4}), 30);
}

TEST(PromotionLabs, ARefillIsAQuarterOfWhatAWorkerUsed) {
  FreeListSpace space(Flags{}, kCapacity);
  PromotionLabs labs(Flags{}, 2);
  for (unsigned i = 0; i < 800; ++i) labs.allocate(space, i % 2, Words{4});
  labs.retire(space);
  EXPECT_EQ(labs.blocks_to_claim(Words{4}), 100);
  EXPECT_EQ(labs.blocks_to_claim(Words{5}), 16);
}

TEST(Coalescer, AdjacentDeadObjectsStayApartUnlessTheirSizeIsOverPopulated) {
  FreeListSpace space = space_with({});
  sweep(space, Flags{}, {{{0}, {4}}, {{4}, {4}}, {{8}, {4}}, {{12}, {4}}});
  // With no demand, one listed chunk of 4 words is one too many; there is none yet of 8.
  EXPECT_THAT(sizes_by_start(space), ElementsAre(Pair(0, 4), Pair(4, 8), Pair(12, 4)));
}

TEST(Coalescer, ASizeInDemandIsNotMerged) {
  FreeListSpace space = space_with({});
  space.lists().note_demand(Words{4}, 100);
  sweep(space, Flags{}, {{{0}, {4}}, {{4}, {4}}, {{8}, {4}}}, {.last = 1, .expected = 1});
  EXPECT_THAT(sizes_by_start(space), ElementsAre(Pair(0, 4), Pair(4, 4), Pair(8, 4)));
}

TEST(Coalescer, AllThatTouchesIsMergedNearTheLargestChunk) {
  FreeListSpace space = space_with({{{50'000}, {1000}}});
  sweep(space, Flags{.fls_coalesce_policy = 0}, {{{0}, {4}}, {{4}, {4}}, {{49'992}, {4}}, {{49'996}, {4}}});
  EXPECT_THAT(sizes_by_start(space), ElementsAre(Pair(0, 4), Pair(4, 4), Pair(49'992, 1008)));
}

TEST(FreeListSpace, EveryWordIsUsedOrFreeExactlyOnceWhileSweepsAndRequestsInterleave) {
  std::mt19937_64 random(1);
  FreeListSpace space(Flags{}, kCapacity);
  PromotionLabs labs(Flags{}, 3);
  std::map<std::uint64_t, std::uint64_t> objects;
  const auto allocate_some = [&] {
    space.ensure_linear_block();
    for (int i = 0; i < 100; ++i) {
      const Words size{3 + random() % (random() % 8 == 0 ? 600 : 12)};
      const auto start = random() % 2 == 0 ? space.allocate(size) : labs.allocate(space, random() % 3, size);
      if (start) objects.emplace(start->count, size.count);
    }
    labs.retire(space);
  };

  for (int round = 0; round < 20; ++round) {
    Coalescer coalescer(Flags{}, space.lists(), kCapacity, {.last = 1, .expected = 0.5});
    allocate_some();
    for (const auto& [start, size] : std::map(objects)) {
      if (random() % 3 == 0) {
        coalescer.free_dead(space.lists(), {{start}, {size}});
        objects.erase(start);
      }
      if (random() % 300 == 0) {
        coalescer.yield(space.lists());
        allocate_some();
      }
    }
    coalescer.advance(space.lists(), kCapacity);
    coalescer.yield(space.lists());
    space.lists().end_walk();
    space.lists().end_census();

    auto blocks = sizes_by_start(space);
    if (const Chunk linear = space.linear_block(); linear.size != Words{})
      blocks[linear.start.count] = linear.size.count;
    Words used;
    for (const auto& [start, size] : objects) {
      ASSERT_TRUE(blocks.emplace(start, size).second);
      used += Words{size};
    }
    std::uint64_t next = 0;
    for (const auto& [start, size] : blocks) {
      ASSERT_EQ(start, next);
      ASSERT_GE(size, 3);
      next += size;
    }
    ASSERT_EQ(next, kCapacity.count);
    ASSERT_EQ(space.used(), used);
  }
}

}  // namespace
}  // namespace gcsim
