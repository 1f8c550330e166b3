#include "model/time/timers.h"

#include <string>
#include <vector>

#include <gmock/gmock.h>

namespace gcsim {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;

class Timers : public testing::Test, public Listener {
 protected:
  const VirtualClock& at(Duration moment) {
    clock.run_mutators(moment - clock.now());
    return clock;
  }

  void on_event(const GcEvent& any) override {
    if (const auto* began = std::get_if<event::PhaseBegan>(&any)) {
      log.push_back((began->what.phase == GcPhase::pause ? "outer at " : "inner at ") +
                    std::to_string(began->uptime.count()));
    } else if (const auto* ended = std::get_if<event::PhaseEnded>(&any)) {
      log.push_back("took " + std::to_string(ended->elapsed.count()));
    } else {
      cpu.push_back(std::get<event::CpuTimes>(any));
    }
  }

  VirtualClock clock;
  std::vector<std::string> log;
  std::vector<event::CpuTimes> cpu;
};

TEST_F(Timers, AStopwatchKeepsItsFirstStartAndAddsUpItsIntervals) {
  ElapsedTimer timer;
  timer.start(at(100ns));
  timer.start(at(150ns));
  timer.stop(at(400ns));
  timer.stop(at(500ns));
  timer.start(at(1000ns));
  EXPECT_EQ(timer.active_ticks(at(1200ns)), 500);
  EXPECT_EQ(timer.ticks(), 300);
}

TEST_F(Timers, AStopwatchThatIsResetKeepsRunningFromItsOldStart) {
  ElapsedTimer timer;
  timer.start(at(100ns));
  at(300ns);
  timer.reset();
  timer.stop(at(400ns));
  EXPECT_EQ(timer.ticks(), 300);
}

TEST_F(Timers, AddingAStopwatchIgnoresItsOpenIntervalAndMillisecondsAreCut) {
  ElapsedTimer other;
  other.start(at(0ns));
  other.stop(at(1999999ns));
  other.start(clock);
  at(5ms);
  ElapsedTimer total;
  total.add(other);
  EXPECT_EQ(total.milliseconds(), 1);
  EXPECT_DOUBLE_EQ(total.seconds(), 0.001999999);
}

TEST_F(Timers, AStampAtTickZeroIsStoredAsOne) {
  TimeStamp stamp;
  EXPECT_FALSE(stamp.is_updated());
  stamp.update(clock);
  EXPECT_EQ(stamp.ticks(), 1);
  EXPECT_EQ(stamp.ticks_since_update(at(1ms)), 999999);
  EXPECT_EQ(stamp.milliseconds(clock), 0);
  EXPECT_DOUBLE_EQ(stamp.seconds(clock), 0.000999999);
  stamp.update_to(3000000);
  EXPECT_EQ(stamp.age(clock), -2ms);
  stamp.clear();
  EXPECT_EQ(stamp.age(clock), 1ms);
}

TEST_F(Timers, Jdk7CutsEachReadingToMicrosecondsAndNotTheDifference) {
  clock = VirtualClock(1us);
  {
    const TraceTime scope(at(999ns), *this, {GcPhase::pause});
    at(1001ns);
  }
  EXPECT_THAT(log, ElementsAre("outer at 0", "took 1000"));
}

TEST_F(Timers, ScopesNestAndOneResumeUndoesEverySuspend) {
  ElapsedTimer total;
  {
    const TraceTime outer(at(10ns), *this, {GcPhase::pause});
    TraceTime inner(at(20ns), *this, {GcPhase::def_new}, {.accumulator = &total});
    at(25ns);
    inner.suspend();
    inner.suspend();
    at(60ns);
    inner.resume();
    at(62ns);
  }
  EXPECT_THAT(log, ElementsAre("outer at 10", "inner at 20", "took 7", "took 52"));
  EXPECT_EQ(total.ticks(), 7);
}

TEST_F(Timers, AQuietScopeOnlyAccumulatesAndAnInactiveOneDoesNothing) {
  ElapsedTimer total;
  {
    const TraceTime quiet(clock, *this, {GcPhase::pause}, {.accumulator = &total, .verbose = false});
    const TraceTime off(clock, *this, {GcPhase::pause}, {.accumulator = &total, .active = false});
    at(9ns);
  }
  EXPECT_THAT(log, ElementsAre());
  EXPECT_EQ(total.ticks(), 9);
}

TEST_F(Timers, MakingAScopeVerboseChangesItsClosingHalfAlone) {
  TraceTime(clock, *this, {GcPhase::pause}, {.verbose = false}).set_verbose(true);
  EXPECT_THAT(log, ElementsAre("took 0"));
}

TEST_F(Timers, ProcessTimesAreDifferencesOfReadingsCutToTenMilliseconds) {
  for (const auto& [from, to] : {std::pair{9900us, 10100us}, std::pair{10100us, 19900us}}) {
    const TraceCPUTime scope(at(from), *this);
    at(to);
  }
  EXPECT_EQ(cpu.at(0).real, 10ms);
  EXPECT_EQ(cpu.at(1).real, 0ms);
}

TEST_F(Timers, UserTimeCountsEveryWorker) {
  {
    const TraceCPUTime scope(clock, *this);
    clock.run_collector(Picoseconds{20'000'000'000}, 4);
  }
  EXPECT_EQ(cpu.at(0).real, 20ms);
  EXPECT_EQ(cpu.at(0).user, 80ms);
}

TEST_F(Timers, AFailedReadingOfProcessTimesIsReported) {
  {
    const TraceCPUTime second_fails(clock, *this);
    const TraceCPUTime off(clock, *this, false);
    clock.set_process_times_fail(true);
    const TraceCPUTime first_fails(clock, *this);
  }
  ASSERT_EQ(cpu.size(), 2);
  EXPECT_EQ(cpu[0].status, event::CpuTimes::Status::first_reading_failed);
  EXPECT_EQ(cpu[1].status, event::CpuTimes::Status::second_reading_failed);
}

TEST_F(Timers, TheClockLosesNoPicoseconds) {
  for (int i = 0; i < 1000; ++i) clock.run_collector(Picoseconds{250});
  EXPECT_EQ(clock.now(), 250ns);
}

}  // namespace
}  // namespace gcsim
