#include "sim/studies/fit/minimise.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

namespace gcsim {
namespace {

TEST(PlacesAhead, BeginWithTheNextPlaceOfTheSearchAndAtFirstWithItsOpeningSteps) {
  const std::vector<Unknown> unknowns{{1, 0.6, 1.6, 0.05}, {1, 0.7, 1.2, 0.05}};
  std::vector<std::vector<double>> places;
  std::vector<double> values;
  const auto bowl = [&](std::span<const double> place) {
    places.emplace_back(place.begin(), place.end());
    EXPECT_EQ(places_ahead(values, unknowns, 24, 1), std::vector<std::vector<double>>{places.back()});
    return values.emplace_back((place[0] - 1.2) * (place[0] - 1.2) + (place[1] - 0.9) * (place[1] - 0.9));
  };
  EXPECT_NEAR(minimise(bowl, unknowns, 24).place.at(0), 1.2, 0.01);

  places.resize(5);
  EXPECT_EQ(places_ahead({}, unknowns, 24, 5), places);
}

}  // namespace
}  // namespace gcsim
