#include "model/time/executor.h"

#include <array>
#include <chrono>

#include <gmock/gmock.h>

namespace gcsim {
namespace {

using std::chrono::microseconds;

constexpr Picoseconds kNodeCost{25'000};

struct Phase {
  Duration length;
  Duration cpu;
  std::uint64_t nodes = 0;
  std::vector<WorkerRecord> workers;
};

// Walks a tree from one root. An item's index is how many levels lie below it.
Phase walk(unsigned workers, unsigned fan_out, std::uint32_t depth, Stealing stealing = Stealing::allowed) {
  Phase phase;
  VirtualClock clock;
  bool root_claimed = false;
  const auto step = [&](Worker& worker) {
    if (!std::exchange(root_claimed, true)) worker.queue.push({.index = depth});
    if (worker.queue.empty()) return false;
    const std::uint32_t below = worker.queue.pop_newest().index;
    for (unsigned i = 0; below > 0 && i < fan_out; ++i) worker.queue.push({.index = below - 1});
    worker.charge(kNodeCost);
    ++phase.nodes;
    return true;
  };
  Executor(clock, CostTable{}, workers, phase.workers).run("walk", step, stealing);
  phase.length = clock.now();
  phase.cpu = clock.collector_cpu();
  return phase;
}

double speed_up(const Phase& alone, const Phase& together) {
  return to_seconds(alone.length) / to_seconds(together.length);
}

TEST(Executor, OneWorkerTakesTheSumOfTheCosts) {
  const Phase phase = walk(1, 2, 10);
  EXPECT_EQ(phase.length, to_duration(kNodeCost * 2047));
  EXPECT_THAT(phase.workers, testing::ElementsAre(
                                 testing::FieldsAre("walk", 0U, Duration{}, phase.length, Duration{}, Duration{}, 0U)));
}

TEST(Executor, WithoutWorkersRunsOnTheCallingThreadAndRecordsNone) {
  const Phase phase = walk(0, 2, 10);
  EXPECT_EQ(phase.length, to_duration(kNodeCost * 2047));
  EXPECT_TRUE(phase.workers.empty());
}

TEST(Executor, SpreadsATreeOverItsWorkersByStealing) {
  EXPECT_THAT(speed_up(walk(1, 2, 16), walk(8, 2, 16)), testing::AllOf(testing::Gt(7), testing::Lt(8)));
  EXPECT_EQ(walk(8, 2, 16, Stealing::none).length, walk(1, 2, 16).length);
}

TEST(Executor, GainsNothingOnAList) {
  EXPECT_THAT(speed_up(walk(1, 1, 100'000), walk(8, 1, 100'000)), testing::AllOf(testing::Gt(0.9), testing::Le(1)));
}

TEST(Executor, DoesAllWorkOnceAndAccountsForEachWorkersTime) {
  for (const unsigned workers : {2, 3, 8, 64}) {
    const Phase phase = walk(workers, 3, 9);
    EXPECT_EQ(phase.nodes, 29'524U);
    EXPECT_EQ(phase.cpu, phase.length * workers);
    Duration busy{};
    for (const WorkerRecord& worker : phase.workers) {
      EXPECT_EQ(worker.busy + worker.stealing + worker.idle, phase.length);
      EXPECT_GE(worker.idle, Duration{});
      busy += worker.busy;
    }
    EXPECT_EQ(busy, to_duration(kNodeCost * phase.nodes));
  }
}

TEST(Executor, GivesATaskToTheWorkerThatIsFreeFirstAndToTheLowestOnATie) {
  VirtualClock clock;
  std::vector<WorkerRecord> records;
  const std::array<std::uint64_t, 5> tasks_us{100, 30, 30, 50, 10};
  std::vector<unsigned> takers;
  const auto step = [&](Worker& worker) {
    if (takers.size() == tasks_us.size()) return false;
    worker.charge(Picoseconds{tasks_us[takers.size()] * 1'000'000});
    takers.push_back(worker.index);
    return true;
  };
  Executor(clock, CostTable{}, 3, records).run("tasks", step, Stealing::none);
  EXPECT_THAT(takers, testing::ElementsAre(0, 1, 2, 2, 1));
  EXPECT_EQ(clock.now(), microseconds{100});
}

TEST(Executor, DrawsVictimsWithHotSpotsGenerator) {
  std::uint32_t seed = 17;
  for (const std::uint32_t value : {285719, 507111939, 1815247477, 1711656657, 122498987}) {
    EXPECT_EQ(next_random(seed), value);
  }
}

TEST(WorkQueue, IsAStackToItsOwnerAndAQueueToThievesWhoCannotSeeItsOverflow) {
  WorkQueue queue;
  for (std::uint32_t i = 0; i < WorkQueue::kCapacity + 2; ++i) queue.push({.index = i});
  EXPECT_EQ(queue.size(), 131'070U);
  EXPECT_EQ(queue.steal().index, 0U);
  EXPECT_EQ(queue.steal().index, 1U);
  EXPECT_EQ(queue.pop_newest().index, 131'071U);
  EXPECT_EQ(queue.pop().index, 131'069U);
}

}  // namespace
}  // namespace gcsim
