#include "sim/recorder/step_pacer.h"

#include <functional>
#include <utility>

#include <gtest/gtest.h>

namespace gcsim {
namespace {

using namespace std::chrono_literals;

struct Paced {
  Bytes step;
  Duration program{};
  Duration collections{};
};

// Of a program that takes 5 ms for each MiB. `cost` is that of a collection after so many bytes.
Paced pace(Bytes total, const std::function<Duration(Bytes)>& cost, Duration first_sleep = {}) {
  StepPacer pacer(384 * kKiB);
  Paced paced;
  for (Bytes allocated; allocated < total; paced.step = pacer.step()) {
    allocated += pacer.step();
    const StepPacer::Stretch stretch{
        .allocated = pacer.step(),
        .program = std::exchange(first_sleep, {}) + Duration{5ms} * (pacer.step() / kKiB) / 1024,
        .collection = cost(allocated)};
    pacer.add(stretch);
    paced.program += stretch.program;
    paced.collections += stretch.collection;
  }
  return paced;
}

TEST(StepPacer, KeepsTheFirstStepWhileCollectionsAreCheap) {
  EXPECT_EQ(pace(1024 * kMiB, [](Bytes) { return 3ms; }).step, 384 * kKiB);
}

TEST(StepPacer, LengthensTheStepNoMoreThanItMust) {
  EXPECT_EQ(pace(1024 * kMiB, [](Bytes) { return 25ms; }).step, 3 * kMiB);
}

TEST(StepPacer, KeepsWithinItsLimitHoweverDearCollectionsAre) {
  StepPacer pacer(384 * kKiB);
  pacer.limit_to(1400 * kKiB);
  for (int i = 0; i < 100; ++i) pacer.add({.allocated = pacer.step(), .program = 1ms, .collection = 1s});
  EXPECT_EQ(pacer.step(), kMiB);
}

TEST(StepPacer, CollectionsTakeABoundedShareHoweverLongTheLiveObjectsGrow) {
  const auto growing = [](Bytes allocated) { return Duration{100us} * (allocated / kMiB); };
  for (const std::uint64_t megabytes : {1'000, 10'000, 100'000}) {
    for (const Duration sleep : {0s, 60s}) {
      const Paced paced = pace(megabytes * kMiB, growing, sleep);
      EXPECT_LT(paced.collections, 4 * paced.program) << megabytes;
    }
  }
}

}  // namespace
}  // namespace gcsim
