#include "model/time/locality.h"

#include <cstdint>

#include <gtest/gtest.h>

#include "tests/model/support/test_jvm.h"

namespace gcsim {
namespace {

// Walks that many streams side by side, and counts the jumps.
std::uint64_t jumps_in(std::uint64_t streams, std::uint64_t steps) {
  constexpr Words kSize{200};
  Locality locality;
  std::uint64_t jumps = 0;
  for (std::uint64_t step = 0; step < steps; ++step) {
    for (std::uint64_t stream = 1; stream <= streams; ++stream) {
      const Address start = to_words(kMiB * stream) + (kSize + Locality::kNear) * step;
      jumps += locality.jumps_to({start, start + kSize}) ? 1 : 0;
    }
  }
  return jumps;
}

TEST(Locality, WaitsOnceForEachOfAFewStreams) { EXPECT_EQ(jumps_in(Locality::kStreams, 100), Locality::kStreams); }

TEST(Locality, WaitsEveryTimeOnceThereAreTooMany) {
  EXPECT_EQ(jumps_in(Locality::kStreams + 1, 100), (Locality::kStreams + 1) * 100);
}

TEST(Locality, MakesScatteredSurvivorsDearerToCopyThanNeighbours) {
  const auto pause_with_gaps_of = [](Bytes gap) {
    JvmConfig config = config_of("-XX:+UseSerialGC -Xms32m -Xmx32m -Xmn10m -XX:-UseTLAB");
    config.costs.copy_distant = Picoseconds{1'000'000};
    config.costs.cache_miss = config.costs.cold_start = {};
    TestJvm jvm(config);
    for (int survivor = 0; survivor < 100; ++survivor) {
      jvm.make(Bytes{16});
      jvm.drop(jvm.make(gap));
    }
    jvm.fill_eden();
    return jvm.pauses.front().length;
  };
  EXPECT_EQ(pause_with_gaps_of(Bytes{4096}) - pause_with_gaps_of(Bytes{16}), std::chrono::microseconds{99});
}

}  // namespace
}  // namespace gcsim
