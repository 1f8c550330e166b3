#include "sim/recorder/reporting_cost.h"

#include <cstddef>

#include <gtest/gtest.h>

namespace gcsim {
namespace {

TEST(TheCostOfReporting, FollowsTheShorterTimesBetweenReportsUpToItsBound) {
  constexpr Duration kBound{400};
  ReportingCost cost;
  const auto after = [&](Duration one, Duration other) {
    for (std::size_t i = 0; i < ReportingCost::kSamples; ++i) cost.add(i % 2 == 0 ? one : other);
    return cost.at_most(kBound);
  };
  EXPECT_EQ(cost.at_most(kBound), kBound);
  EXPECT_EQ(after(Duration{290}, Duration{1'000'000}), Duration{290});
  EXPECT_EQ(after(Duration{5'000}, Duration{330}), Duration{330});
  EXPECT_EQ(after(Duration{5'000}, Duration{6'000}), kBound);
}

}  // namespace
}  // namespace gcsim
