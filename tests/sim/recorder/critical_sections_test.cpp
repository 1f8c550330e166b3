#include "sim/recorder/agent/critical_sections.h"

#include <atomic>
#include <future>
#include <thread>

#include <gtest/gtest.h>

namespace gcsim {
namespace {

using namespace std::chrono_literals;

TEST(CriticalSections, AThreadThatStaysInOneIsGivenUpOnAndNotHeldUp) {
  CriticalSections sections;
  std::promise<void> entered;
  std::promise<void> may_leave;
  std::thread thread([&] {
    sections.enter();
    sections.enter();
    sections.leave();
    entered.set_value();
    may_leave.get_future().wait();
    sections.leave();
  });
  entered.get_future().wait();
  EXPECT_FALSE(CriticalSections::has_this_thread());
  EXPECT_FALSE(sections.run_outside(5ms, [] { ADD_FAILURE() << "ran beside a section"; }));
  may_leave.set_value();
  EXPECT_TRUE(sections.run_outside(60s, [] {}));
  thread.join();
}

TEST(CriticalSections, ThreadsThatAlwaysComeStraightBackAndCollectionsBothGetTheirTurns) {
  CriticalSections sections;
  std::atomic<int> inside = 0;
  std::atomic<int> turns = 0;
  std::atomic<bool> is_over = false;
  const auto work = [&] {
    for (; !is_over; ++turns) {
      sections.enter();
      ++inside;
      std::this_thread::sleep_for(100us);
      --inside;
      sections.leave();
    }
  };
  const std::jthread first(work);
  const std::jthread second(work);
  while (turns < 50) {
    EXPECT_TRUE(sections.run_outside(60s, [&] { EXPECT_EQ(inside, 0); }));
  }
  is_over = true;
}

}  // namespace
}  // namespace gcsim
