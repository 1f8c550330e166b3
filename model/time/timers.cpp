#include "model/time/timers.h"

namespace gcsim {

void ElapsedTimer::start(const VirtualClock& clock) {
  if (is_active()) return;
  tick_ = clock.tick();
  started_at_ = clock.elapsed_counter();
}

void ElapsedTimer::stop(const VirtualClock& clock) {
  ticks_ = active_ticks(clock);
  started_at_.reset();
}

void ElapsedTimer::add(const ElapsedTimer& other) {
  if (other.ticks_ == 0) return;
  tick_ = other.tick_;
  ticks_ += other.ticks_;
}

std::int64_t ElapsedTimer::active_ticks(const VirtualClock& clock) const {
  return started_at_ ? ticks_ + clock.elapsed_counter() - *started_at_ : ticks_;
}

TraceTime::TraceTime(const VirtualClock& clock, Listener& listener, const TimedPhase& phase, Options options)
    : clock_(clock), listener_(listener), phase_(phase), options_(options) {
  if (options_.active && options_.verbose) listener_.on_event(event::PhaseBegan{phase_, uptime(clock_)});
  resume();
}

TraceTime::~TraceTime() {
  if (!options_.active) return;
  suspend();
  if (options_.accumulator != nullptr) options_.accumulator->add(timer_);
  if (options_.verbose) listener_.on_event(event::PhaseEnded{phase_, uptime(clock_), timer_.elapsed()});
}

void TraceTime::suspend() {
  if (options_.active) timer_.stop(clock_);
}

void TraceTime::resume() {
  if (options_.active) timer_.start(clock_);
}

event::CpuTimes cpu_times_since(const std::optional<ProcessTimes>& start, const VirtualClock& clock) {
  if (!start) return {.status = event::CpuTimes::Status::first_reading_failed};
  const std::optional<ProcessTimes> end = clock.process_times();
  if (!end) return {.status = event::CpuTimes::Status::second_reading_failed};
  return {.user = end->user - start->user, .system = end->system - start->system, .real = end->real - start->real};
}

TraceCPUTime::TraceCPUTime(const VirtualClock& clock, Listener& listener, bool active)
    : clock_(clock), listener_(listener), active_(active), start_(clock.process_times()) {}

TraceCPUTime::~TraceCPUTime() {
  if (active_) listener_.on_event(cpu_times_since(start_, clock_));
}

}  // namespace gcsim
