#include "model/collectors/g1/remembered_set.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

namespace gcsim {
namespace {

using testing::ElementsAre;

constexpr std::size_t kRegionCards = 2048;

std::size_t merged_cards(const RememberedSet& set) {
  std::size_t cards = 0;
  for (const CardRun run : set.runs()) cards += run.size();
  return cards;
}

TEST(ARememberedSet, GivesItsSourcesByBucketAndNewestFirst) {
  RememberedSet set({kRegionCards, 12, false});
  for (const std::size_t region : {5, 2, 4, 9, 8, 5}) set.add(region * kRegionCards);
  EXPECT_THAT(set.sources(), ElementsAre(8, 4, 9, 5, 2));
  EXPECT_EQ(set.size(), 5U);
}

TEST(ARememberedSet, DoublesItsTableForTheSixthSourceInABucket) {
  RememberedSet set({kRegionCards, 12, false});
  for (const std::size_t region : {0, 4, 8, 12, 16}) set.add(region * kRegionCards);
  EXPECT_THAT(set.sources(), ElementsAre(16, 12, 8, 4, 0));
  set.add(20 * kRegionCards);
  EXPECT_THAT(set.sources(), ElementsAre(16, 8, 0, 20, 12, 4));
}

TEST(ARememberedSet, OfJdk17GivesTheSourcesWithManyCardsFirst) {
  RememberedSet set({kRegionCards, 8, true});
  set.add(1 * kRegionCards);
  for (std::size_t card = 0; card < 9; ++card) set.add(6 * kRegionCards + card);
  EXPECT_THAT(set.sources(), ElementsAre(6, 1));
}

TEST(ARememberedSet, NamesAWholeStretchOnceItHasNineTenthsOfIt) {
  RememberedSet set({kRegionCards, 12, false});
  for (std::size_t card = 0; card < 460; ++card) set.add(card);
  EXPECT_EQ(merged_cards(set), 460U);
  set.add(460);
  EXPECT_EQ(merged_cards(set), 512U);
}

}  // namespace
}  // namespace gcsim
