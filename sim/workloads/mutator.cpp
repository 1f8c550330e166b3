#include "sim/workloads/mutator.h"

#include <algorithm>

namespace gcsim {
namespace {

constexpr std::uint64_t kNanosecondsPerTick = 4096;
// Shorter spells of work are saved up, to keep them few beside the allocations.
constexpr Duration kLeastWork = std::chrono::microseconds{100};

std::uint64_t nanoseconds(Duration time) { return static_cast<std::uint64_t>(time.count()); }

}  // namespace

void Mutator::start_batch() {
  dead_runs_ = std::make_shared<DeadRuns>(dead_runs_->events_before(events().size()));
  next_ = buffer_.data();
}

void Mutator::drop_after(ObjectId object, Lifetime::Measure measure, std::uint64_t length) {
  if (length == Distribution::kEndless) return;
  switch (measure) {
    case Lifetime::Measure::bytes: return by_bytes_.add(object, (allocated_ + Bytes{length}) / kLongestTurn);
    case Lifetime::Measure::time: return by_time_.add(object, (nanoseconds(now_) + length) / kNanosecondsPerTick);
    case Lifetime::Measure::phase: return until_phase_ends_.push_back(object);
  }
}

void Mutator::switch_to(ThreadId thread) {
  if (thread != thread_) emit(EventKind::thread, static_cast<std::uint64_t>(thread));
  thread_ = thread;
}

void Mutator::exit(ThreadId thread) {
  switch_to(thread);
  emit(EventKind::exit);
  switch_to(ThreadId::main);
}

void Mutator::end_turn(Duration now) {
  now_ = now;
  work_if_owed(kLeastWork);
  by_bytes_.take_due(allocated_ / kLongestTurn, due_);
  by_time_.take_due(nanoseconds(now_) / kNanosecondsPerTick, due_);
}

void Mutator::end_phase(Duration now) {
  end_turn(now);
  work_if_owed(Duration{1});
  worked_ += owed_work();  // A phase that took longer than it should does not hurry the next.
  due_.insert(due_.end(), until_phase_ends_.begin(), until_phase_ends_.end());
  until_phase_ends_.clear();
}

bool Mutator::drop_due(std::size_t most) {
  if (due_.empty()) return false;
  const std::size_t end = std::min(due_.size(), dropped_ + most);
  for (const ObjectId object : std::span(due_).subspan(dropped_, end - dropped_)) drop(object);
  dropped_ = end;
  if (dropped_ == due_.size()) {
    due_.clear();
    dropped_ = 0;
  }
  return true;
}

void Mutator::grow_buffer() {
  const std::size_t used = buffer_.size();
  buffer_.resize(2 * used + 256);
  next_ = buffer_.data() + used;
  end_ = buffer_.data() + buffer_.size();
}

Duration Mutator::owed_work() const { return now_ - worked_ - to_duration(kAllocationCost * allocated_.count); }

void Mutator::work_if_owed(Duration least) {
  const Duration owed = owed_work();
  if (owed < least) return;
  emit(EventKind::work, nanoseconds(owed));
  worked_ += owed;
}

}  // namespace gcsim
