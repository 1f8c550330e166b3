#pragma once

// HotSpot's four timers, on a virtual clock.

#include <cstdint>
#include <optional>

#include "model/base/units.h"
#include "model/events/listener.h"
#include "model/time/virtual_clock.h"

namespace gcsim {

// A stopwatch. Its intervals add up until it is reset.
class ElapsedTimer {
 public:
  void start(const VirtualClock& clock);
  void stop(const VirtualClock& clock);
  // A running timer keeps running, from its old start.
  void reset() { ticks_ = 0; }
  // Adds the other's closed intervals.
  void add(const ElapsedTimer& other);

  [[nodiscard]] bool is_active() const { return started_at_.has_value(); }
  // These leave out the open interval,
  [[nodiscard]] std::int64_t ticks() const { return ticks_; }
  [[nodiscard]] Duration elapsed() const { return ticks_ * tick_; }
  [[nodiscard]] double seconds() const { return to_seconds(elapsed()); }
  [[nodiscard]] std::int64_t milliseconds() const { return elapsed() / std::chrono::milliseconds{1}; }
  // and this includes it.
  [[nodiscard]] std::int64_t active_ticks(const VirtualClock& clock) const;

 private:
  std::int64_t ticks_ = 0;
  Duration tick_{1};
  std::optional<std::int64_t> started_at_;
};

// A moment, whose age can be asked for.
class TimeStamp {
 public:
  void update(const VirtualClock& clock) { update_to(clock.elapsed_counter()); }
  // Tick 0 means "never set", so it is stored as 1.
  void update_to(std::int64_t ticks) { ticks_ = ticks == 0 ? 1 : ticks; }
  void clear() { ticks_ = 0; }

  [[nodiscard]] bool is_updated() const { return ticks_ != 0; }
  [[nodiscard]] std::int64_t ticks() const { return ticks_; }
  [[nodiscard]] Duration moment(const VirtualClock& clock) const { return ticks_ * clock.tick(); }

  // The age of a stamp that was never set is the JVM's uptime.
  [[nodiscard]] std::int64_t ticks_since_update(const VirtualClock& clock) const {
    return clock.elapsed_counter() - ticks_;
  }
  [[nodiscard]] Duration age(const VirtualClock& clock) const { return ticks_since_update(clock) * clock.tick(); }
  [[nodiscard]] double seconds(const VirtualClock& clock) const { return to_seconds(age(clock)); }
  [[nodiscard]] std::int64_t milliseconds(const VirtualClock& clock) const {
    return age(clock) / std::chrono::milliseconds{1};
  }

 private:
  std::int64_t ticks_ = 0;
};

// The time since the JVM started, as its log gives it.
inline Duration uptime(const VirtualClock& clock) { return TimeStamp{}.age(clock); }

// Times the phase that is its scope: it tells the listener when the phase begins and ends, adds its length to a
// stopwatch, or both.
class TraceTime {
 public:
  struct Options {
    ElapsedTimer* accumulator = nullptr;
    bool active = true;   // If not, it does nothing at all.
    bool verbose = true;  // Whether the listener is told.
  };

  TraceTime(const VirtualClock& clock, Listener& listener, const TimedPhase& phase, Options options);
  TraceTime(const VirtualClock& clock, Listener& listener, const TimedPhase& phase)
      : TraceTime(clock, listener, phase, {}) {}
  TraceTime(const TraceTime&) = delete;
  TraceTime& operator=(const TraceTime&) = delete;
  ~TraceTime();

  // These do not nest: one `resume` undoes any number of `suspend`s.
  void suspend();
  void resume();

  [[nodiscard]] bool verbose() const { return options_.verbose; }
  // Affects the closing half alone.
  void set_verbose(bool verbose) { options_.verbose = verbose; }

 private:
  const VirtualClock& clock_;
  Listener& listener_;
  TimedPhase phase_;
  Options options_;
  ElapsedTimer timer_;
};

// What the process has spent since `start`. Each figure is a difference of two readings that were cut to 10 ms.
event::CpuTimes cpu_times_since(const std::optional<ProcessTimes>& start, const VirtualClock& clock);

// Reports the whole process's user, system and real time over a scope, when the scope ends.
class TraceCPUTime {
 public:
  TraceCPUTime(const VirtualClock& clock, Listener& listener, bool active = true);
  TraceCPUTime(const TraceCPUTime&) = delete;
  TraceCPUTime& operator=(const TraceCPUTime&) = delete;
  ~TraceCPUTime();

 private:
  const VirtualClock& clock_;
  Listener& listener_;
  bool active_;
  std::optional<ProcessTimes> start_;
};

}  // namespace gcsim
