#include "reports/measures/pauses.h"

#include <algorithm>
#include <random>
#include <utility>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

namespace gcsim {
namespace {

using namespace std::chrono_literals;

TEST(Percentile, IsTheValueOfTheNearestRank) {
  const std::vector<Duration> sorted{15ns, 20ns, 35ns, 40ns, 50ns};
  EXPECT_EQ(percentile(sorted, 40), 20ns);
  EXPECT_EQ(percentile(sorted, 50), 35ns);
  EXPECT_EQ(percentile(sorted, 99), 50ns);
  EXPECT_EQ(percentile({}, 50), std::nullopt);
}

TEST(Utilization, EqualsALookAtEveryWindow) {
  std::mt19937 random(1);
  for (int trial = 0; trial < 50; ++trial) {
    PauseTimeline pauses;
    std::vector<int> paused_until{0};
    const auto pass = [&](unsigned length, int paused) {
      for (unsigned i = 0; i < length; ++i) paused_until.push_back(paused_until.back() + paused);
    };
    for (int i = 0; i < 8; ++i) {
      const unsigned length = 1 + random() % 6;
      pass(random() % 10, 0);
      pauses.add(Duration(paused_until.size() - 1), Duration(length));
      pass(length, 1);
    }
    pass(random() % 4, 0);
    const int end = static_cast<int>(paused_until.size()) - 1;
    const Utilization utilization(pauses, Duration(end));
    EXPECT_EQ(utilization.minimum(Duration(end + 1)), std::nullopt);
    double bounded = 1;
    for (int window = end; window > 0; --window) {
      int most = 0;
      for (int from = 0; from + window <= end; ++from)
        most = std::max(most, paused_until[from + window] - paused_until[from]);
      const double minimum = 1 - static_cast<double>(most) / window;
      const double in_longer = std::exchange(bounded, std::min(bounded, minimum));
      ASSERT_NEAR(utilization.minimum(Duration(window)).value_or(-1), minimum, 1e-12);
      ASSERT_NEAR(utilization.in(Duration(window)).bounded.value_or(-1), bounded, 1e-12);
      ASSERT_NEAR(utilization.in(Duration(window), in_longer).bounded.value_or(-1), bounded, 1e-12);
    }
  }
}

}  // namespace
}  // namespace gcsim
