#include "reports/measures/intervals.h"

#include <vector>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

namespace gcsim {
namespace {

// The expected values are those of R's t.test, and of its prop.test without continuity correction.
TEST(Intervals, AreStudentsForAMeanAndWilsonsForAShare) {
  const Estimate mean = estimate_mean(std::vector<double>{1, 2, 3, 4, 10});
  EXPECT_EQ(mean.mean, 4);
  EXPECT_NEAR(mean.low.value_or(0), -0.389945, 1e-6);
  EXPECT_NEAR(mean.high.value_or(0), 8.389945, 1e-6);
  const Estimate share = estimate_share(std::vector<double>(10, 0.0));
  EXPECT_EQ(share.low, 0);
  EXPECT_NEAR(share.high.value_or(0), 0.2775328, 1e-6);
  EXPECT_EQ(estimate_mean(std::vector<double>{7}).low, std::nullopt);
}

Estimate of_pairs(std::size_t gains, std::size_t losses, std::size_t all) {
  std::vector<double> differences(gains, 1);
  differences.resize(gains + losses, -1);
  differences.resize(all, 0);
  return estimate_share_difference(differences);
}

// Where all pairs agree, Tango's equation can be solved by hand: (n - z²) / (n + z²), and z² / (n + z²).
TEST(ShareDifference, HasWidthThoughAllPairsAgree) {
  EXPECT_NEAR(of_pairs(3, 0, 3).low.value_or(1), -0.122994, 1e-6);
  EXPECT_EQ(of_pairs(3, 0, 3).high, 1);
  EXPECT_NEAR(of_pairs(0, 0, 10).high.value_or(0), 0.277533, 1e-6);
  EXPECT_NEAR(of_pairs(0, 0, 10).low.value_or(0), -0.277533, 1e-6);
  EXPECT_EQ(of_pairs(1, 0, 1).low, std::nullopt);
}

// The survey of 1,600 voters in Agresti's "Categorical Data Analysis".
TEST(ShareDifference, IsThatOfATextbook) {
  const Estimate estimate = of_pairs(86, 150, 1600);
  EXPECT_EQ(estimate.mean, -0.04);
  EXPECT_NEAR(estimate.low.value_or(0), -0.059, 5e-4);
  EXPECT_NEAR(estimate.high.value_or(0), -0.021, 5e-4);
}

}  // namespace
}  // namespace gcsim
