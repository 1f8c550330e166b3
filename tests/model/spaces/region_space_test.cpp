#include "model/spaces/region_space.h"

#include <optional>

#include <gtest/gtest.h>

namespace gcsim {
namespace {

class FourRegions : public testing::Test {
 protected:
  static constexpr Words kRegion = to_words(kKiB);
  RegionSpace space{4 * kKiB, kKiB};
};

TEST_F(FourRegions, EachRoleFillsItsOwnRegionAndThenTakesTheLowestFreeOne) {
  EXPECT_EQ(space.allocate(RegionRole::eden, Words{100}), Address{});
  EXPECT_EQ(space.allocate(RegionRole::old, Words{10}), kRegion);
  EXPECT_EQ(space.allocate(RegionRole::eden, Words{28}), Address{100});
  EXPECT_EQ(space.allocate(RegionRole::eden, Words{2}), 2 * kRegion);
  EXPECT_EQ(space.used(RegionRole::eden), to_bytes(Words{130}));
  EXPECT_EQ(space.size(RegionRole::eden), 2 * kKiB);
}

TEST_F(FourRegions, ALargeObjectNeedsNeighboursThatAreFreeAndSharesThemWithNothing) {
  space.allocate(RegionRole::eden, kRegion);
  space.allocate(RegionRole::old, kRegion);
  space.free_all(RegionRole::eden);
  EXPECT_EQ(space.allocate(RegionRole::eden, 3 * kRegion), std::nullopt);
  EXPECT_EQ(space.allocate(RegionRole::eden, kRegion + Words{1}), 2 * kRegion);
  EXPECT_EQ(space.allocate(RegionRole::eden, Words{2}), Address{});
  space.free_all(RegionRole::eden);
  EXPECT_EQ(space.allocate(RegionRole::eden, 2 * kRegion), 2 * kRegion);
}

TEST_F(FourRegions, ARegionThatChangesItsRoleTakesItsBytesAlongAndIsClosed) {
  space.allocate(RegionRole::eden, kRegion);
  const Address kept = space.allocate(RegionRole::eden, Words{8}).value();
  space.change_all(RegionRole::eden, RegionRole::condemned);
  space.set_role(kept, RegionRole::old);
  space.free_all(RegionRole::condemned);
  EXPECT_EQ(space.used(RegionRole::eden), Bytes{});
  EXPECT_EQ(space.used(RegionRole::old), Bytes{64});
  EXPECT_EQ(space.allocate(RegionRole::old, Words{8}), Address{});
}

}  // namespace
}  // namespace gcsim
