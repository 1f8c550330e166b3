#include "sim/recorder/trace_builder.h"

#include <algorithm>
#include <random>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "model/base/layout.h"
#include "tests/sim/recorder/strict_heap.h"
#include "tests/sim/traces/trace_testing.h"

namespace gcsim {
namespace {

using Kind = Activity::Kind;
using testing::EndsWith;

Activity object(std::uint64_t bytes, std::uint32_t pointers = 0, std::uint32_t thread = 0) {
  return {.thread = thread,
          .pointers = pointers,
          .shape = {ObjectKind::instance, pointers, Bytes{bytes - 12 - std::uint64_t{4} * pointers}},
          .amount = bytes};
}

Activity reference(ReferenceKind kind) {
  return {.reference = kind,
          .pointers = 1,
          .shape = plain_shape_of(kind),
          .amount = to_bytes(ObjectLayout{}.size_of(kind)).count};
}

class TraceBuilderTest : public testing::Test {
 protected:
  std::string add(HeapReport report) {
    const std::span<const Event> events = builder_.add(report);
    return spell({events.begin(), events.end()});
  }

  TraceBuilder builder_;
};

TEST_F(TraceBuilderTest, AnObjectThatNeverSurvivesIsDroppedAtOnce) {
  EXPECT_EQ(add({.activities = {object(16), object(24)}, .survived = {0, 1}}),
            "instance 1 0 4; drop 1; instance 2 0 12; ");
}

TEST_F(TraceBuilderTest, ASurvivorDiesHalfwayThroughTheBytesOfTheReportThatFindsItDead) {
  add({.activities = {object(16)}, .survived = {1}});
  EXPECT_EQ(add({.activities = {object(64), object(16), object(16)}, .survived = {0, 1, 1, 1}}),
            "instance 2 0 52; drop 1; instance 3 0 4; instance 4 0 4; ");
}

TEST_F(TraceBuilderTest, TheLastPointersOfTheDeadAreStoredSoThatTheyCanKeepYoungObjectsAlive) {
  add({.activities = {object(24, 1)}, .pointers = {0}, .survived = {1}});
  EXPECT_EQ(add({.activities = {object(24, 1), object(24, 1)}, .pointers = {2, 3, 0}, .survived = {0, 0, 0}}),
            "instance 2 1 8; store 1 0 2; drop 1; instance 3 1 8; store 2 0 3; drop 2; drop 3; ");
}

TEST_F(TraceBuilderTest, APointerToASurvivorIsLeftOutIfNoCollectionCanFindItsHolder) {
  add({.activities = {object(24, 1), object(16)}, .pointers = {0}, .survived = {1, 1}});
  EXPECT_EQ(add({.activities = {object(24, 1), object(24, 1)}, .pointers = {4, 2, 2}, .survived = {0, 1, 0, 0}}),
            "instance 3 1 8; drop 3; instance 4 1 8; store 1 0 4; store 4 0 2; drop 1; drop 4; ");
}

TEST_F(TraceBuilderTest, OnlyTheOldestOfACycleIsHeldAndOnlyUntilSomethingElsePointsAtIt) {
  EXPECT_THAT(add({.activities = {object(24, 1), object(24, 1)}, .pointers = {2, 1}, .survived = {1, 1}}),
              EndsWith("store 2 0 1; drop 2; "));
  EXPECT_EQ(add({.activities = {object(24, 1)}, .pointers = {2, 1, 1}, .survived = {1, 1, 1}}),
            "instance 3 1 8; store 3 0 1; drop 1; ");
}

TEST_F(TraceBuilderTest, AReferenceHasWhatItsSubclassAddsAndIsAPlainObjectIfItIsEmpty) {
  Activity entry = reference(ReferenceKind::weak);
  entry.shape = {ObjectKind::instance, 6, Bytes{4}};
  EXPECT_EQ(add({.activities = {object(16), entry, entry}, .pointers = {1, 0}, .survived = {1, 1, 1}}),
            "instance 1 0 4; ref 2 weak 1 2 4; instance 3 6 4; ");
}

TEST_F(TraceBuilderTest, AReferenceWaitsForItsReferentAndIsClearedWhenTheProgramClearsIt) {
  EXPECT_EQ(add({.activities = {reference(ReferenceKind::weak), object(16)}, .pointers = {2}, .survived = {1, 1}}),
            "instance 2 0 4; ref 1 weak 2; ");
  EXPECT_EQ(add({.pointers = {0}, .survived = {1, 1}}), "clear 1; ");
}

TEST_F(TraceBuilderTest, AReferenceThatTheJvmEmptiesIsLeftToTheSimulator) {
  add({.activities = {object(16), reference(ReferenceKind::weak)}, .pointers = {1}, .survived = {0, 1}});
  EXPECT_EQ(add({.pointers = {0}, .survived = {1}}), "");
}

TEST_F(TraceBuilderTest, WhatAReferenceLeadsToWhenTheJvmEmptiesItIsKeptUntilTheSimulatorDoes) {
  Activity entry = reference(ReferenceKind::weak);
  entry.pointers = 3;
  add({.activities = {object(16), object(16), entry, reference(ReferenceKind::phantom),
                      reference(ReferenceKind::final)},
       .pointers = {1, 0, 2, 1, 1},
       .survived = {1, 1, 1, 1, 1}});
  EXPECT_EQ(add({.pointers = {1, 0, 2, 1, 1}, .survived = {0, 1, 1, 1, 1}}), "drop 1; keep 2 3; keep 4 4; ");
}

TEST_F(TraceBuilderTest, AnObjectThatVanishesKeepsItsLastPointersAndTheReferenceToItIsNotCleared) {
  add({.activities = {object(24, 1), object(16), reference(ReferenceKind::weak)},
       .pointers = {2, 1},
       .survived = {1, 1, 1}});
  EXPECT_EQ(add({.pointers = {0, 0}, .survived = {0, 0, 1}, .vanished = {1, 2}}), "drop 1; keep 3 3; ");
}

TEST_F(TraceBuilderTest, ThreadsTimeAndSystemGcKeepTheirOrder) {
  EXPECT_EQ(add({.occasion = HeapReport::Occasion::system_gc,
                 .activities = {{.kind = Kind::thread_start, .thread = 1},
                                {.kind = Kind::work, .amount = 500},
                                object(16, 0, 1),
                                {.kind = Kind::thread_end, .thread = 1},
                                {.kind = Kind::thread_end, .thread = 0}},
                 .survived = {1}}),
            "thread 1; work 500; instance 1 0 4; exit; thread 0; gc; ");
}

TEST_F(TraceBuilderTest, TheTimeThatASimulationChargesForAllocatingIsNotCountedTwice) {
  const Activity work{.kind = Kind::work, .amount = 300};
  EXPECT_EQ(add({.activities = {object(400), work, object(1600), work, work}, .survived = {1, 1}}),
            "instance 1 0 388; work 200; instance 2 0 1588; work 200; ");
}

// A JVM whose program links and unlinks objects at random.
class RandomJvm {
 public:
  struct Object {
    std::uint64_t id;
    Activity allocation;
    std::vector<ObjectNumber> pointers;
  };

  explicit RandomJvm(unsigned seed) : random_(seed) {}

  HeapReport run_and_collect() {
    HeapReport report;
    for (std::uint32_t count = below(12); count > 0; --count) report.activities.push_back(allocate());
    for (std::uint32_t count = below(30); count > 0 && !objects.empty(); --count) {
      std::vector<ObjectNumber>& pointers = objects[below(objects.size())].pointers;
      if (!pointers.empty()) pointers[below(pointers.size())] = below(objects.size() + 1);
    }
    report.survived.resize(objects.size());
    for (ObjectNumber number = 1; number <= objects.size(); ++number) {
      if (below(5) == 0) mark(number, report.survived);
      const std::vector<ObjectNumber>& pointers = objects[number - 1].pointers;
      report.pointers.insert(report.pointers.end(), pointers.begin(), pointers.end());
    }
    compact(report.survived);
    return report;
  }

  std::vector<Object> objects;

 private:
  std::uint32_t below(std::size_t limit) { return static_cast<std::uint32_t>(random_() % limit); }

  Activity allocate() {
    const std::uint32_t pointers = below(5);
    const Activity allocation = below(6) == 0
                                    ? reference(kReferenceKinds.at(below(4)))
                                    : object((19 + std::uint64_t{4} * (pointers + below(4))) / 8 * 8, pointers);
    objects.push_back({++last_id_, allocation, std::vector<ObjectNumber>(allocation.pointers)});
    return allocation;
  }

  void mark(ObjectNumber number, std::vector<std::uint8_t>& marks) const {
    if (number == kNoObject || std::exchange(marks[number - 1], 1) != 0) return;
    if (objects[number - 1].allocation.reference) return;
    for (const ObjectNumber target : objects[number - 1].pointers) mark(target, marks);
  }

  void compact(const std::vector<std::uint8_t>& marks) {
    std::vector<Object> kept;
    std::vector<ObjectNumber> new_numbers{kNoObject};
    for (std::size_t i = 0; i < objects.size(); ++i) {
      if (marks[i] != 0) kept.push_back(objects[i]);
      new_numbers.push_back(marks[i] != 0 ? static_cast<ObjectNumber>(kept.size()) : kNoObject);
    }
    for (Object& survivor : kept) {
      for (ObjectNumber& target : survivor.pointers) target = new_numbers[target];
    }
    objects = std::move(kept);
  }

  std::mt19937 random_;
  std::uint64_t last_id_ = 0;
};

TEST(TraceBuilderProperty, EveryEventIsLegalAndEachReportLeavesExactlyTheSurvivorsAndTheirPointers) {
  for (unsigned seed = 1; seed <= 25 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    RandomJvm jvm(seed);
    TraceBuilder builder;
    StrictHeap heap;
    for (int collection = 0; collection < 20; ++collection) {
      HeapReport report = jvm.run_and_collect();
      for (const Event& event : builder.add(report)) heap.apply(event);

      std::set<std::uint64_t> survivors;
      for (const RandomJvm::Object& survivor : jvm.objects) {
        survivors.insert(survivor.id);
        std::vector<std::uint64_t> targets;
        for (const ObjectNumber target : survivor.pointers)
          targets.push_back(target == 0 ? 0 : jvm.objects[target - 1].id);
        if (!survivor.allocation.reference) {
          EXPECT_EQ(heap.slots(survivor.id), targets);
        }
      }
      EXPECT_EQ(heap.reachable(), survivors);
    }
  }
}

}  // namespace
}  // namespace gcsim
