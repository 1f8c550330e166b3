#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

#include "model/base/units.h"

namespace gcsim {

// What the operating system says of a process, in its steps of 10 ms.
struct ProcessTimes {
  Duration real{};
  Duration user{};
  Duration system{};
};

// The time of one simulated JVM. It moves when work is done, never by being read.
class VirtualClock {
 public:
  // `tick` is the step of the counter that the timers read.
  explicit VirtualClock(Duration tick = Duration{1}) : tick_(tick) {}

  // The mutators' time: it passes, and one processor is busy.
  void run_mutators(Duration time) {
    now_ += time;
    mutator_cpu_ += time;
  }
  void run_mutators(Picoseconds time) { run_mutators(to_duration_with_carry(time, now_rest_)); }

  // A pause's time: it passes, and `threads` processors are busy, for a worker that waits for the others spins.
  void run_collector(Picoseconds time, unsigned threads = 1) {
    const Duration passed = to_duration_with_carry(time, now_rest_);
    now_ += passed;
    collector_cpu_ += passed * threads;
  }

  // Work done beside the mutators: it takes a processor but holds nobody up.
  void run_beside(Duration time) { collector_cpu_ += time; }

  // Time in which the mutators wait.
  void wait(Duration time) { now_ += time; }
  // The moment may have passed already.
  void wait_until(Duration moment) { now_ = std::max(now_, moment); }

  [[nodiscard]] Duration now() const { return now_; }
  [[nodiscard]] Duration collector_cpu() const { return collector_cpu_; }
  [[nodiscard]] Duration tick() const { return tick_; }
  [[nodiscard]] std::int64_t elapsed_counter() const { return now_ / tick_; }

  [[nodiscard]] std::optional<ProcessTimes> process_times() const {
    if (process_times_fail_) return std::nullopt;
    return ProcessTimes{.real = now_ - now_ % kProcessTick,
                        .user = (mutator_cpu_ + collector_cpu_) / kProcessTick * kProcessTick};
  }
  // A real system call can fail, and TraceCPUTime has words for that.
  void set_process_times_fail(bool fail) { process_times_fail_ = fail; }

 private:
  static constexpr Duration kProcessTick = std::chrono::milliseconds{10};

  Duration tick_;
  Duration now_{};
  Picoseconds now_rest_;
  Duration mutator_cpu_{};
  Duration collector_cpu_{};
  bool process_times_fail_ = false;
};

}  // namespace gcsim
