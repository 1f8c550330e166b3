#include "model/time/executor.h"

#include <algorithm>
#include <functional>
#include <limits>

namespace gcsim {
namespace {

constexpr std::uint32_t kFirstSeed = 17;
constexpr Picoseconds kNever{std::numeric_limits<std::uint64_t>::max()};

}  // namespace

Executor::Executor(VirtualClock& clock, const CostTable& costs, unsigned workers, std::vector<WorkerRecord>& records)
    : clock_(clock), steal_cost_(costs.steal_attempt), records_(records), caller_{.index = workers}, workers_(workers) {
  for (unsigned i = 0; i < workers; ++i) workers_[i].index = i;
}

void Executor::begin(Stealing stealing) {
  may_steal_ = stealing == Stealing::allowed && workers_.size() > 1;
  progress_.assign(workers_.size(), {.seed = kFirstSeed});
  idle_.clear();
  for (Worker& worker : workers_) {
    worker.time = {};
    make_ready(worker);
  }
}

void Executor::make_ready(const Worker& worker) {
  ready_.emplace_back(worker.time, worker.index);
  std::ranges::push_heap(ready_, std::greater{});
}

Worker* Executor::next_turn() {
  if (ready_.empty()) return nullptr;
  std::ranges::pop_heap(ready_, std::greater{});
  Worker& worker = workers_[ready_.back().second];
  ready_.pop_back();
  if (!ready_.empty()) {
    turn_end_ = ready_.front().first + kTurn;
  } else {
    turn_end_ = may_steal_ ? worker.time + kTurn : kNever;
  }
  return &worker;
}

// Models GenericTaskQueueSet::steal.
bool Executor::steal_for(Worker& thief) {
  if (!may_steal_) return false;
  Progress& progress = progress_[thief.index];
  const Picoseconds start = thief.time;
  bool stole = false;
  for (std::size_t attempt = 0; attempt < 2 * workers_.size() && !stole; ++attempt) {
    thief.charge(steal_cost_);
    Worker& victim = choose_victim(thief);
    stole = victim.stealable() > 0;
    if (!stole) continue;
    // The victim has run ahead, and the entry may not exist before it gets there.
    thief.time = std::max(thief.time, victim.time);
    thief.steal_from(victim);
    ++progress.steals;
  }
  progress.stealing += thief.time - start;
  return stole;
}

// The longer queue of two that are drawn at random. Models steal_best_of_2.
Worker& Executor::choose_victim(const Worker& thief) {
  const unsigned count = worker_count();
  if (count == 2) return workers_[1 - thief.index];
  const auto draw_other_than = [&](unsigned excluded) {
    unsigned drawn = excluded;
    while (drawn == excluded || drawn == thief.index) drawn = next_random(progress_[thief.index].seed) % count;
    return drawn;
  };
  Worker& first = workers_[draw_other_than(thief.index)];
  Worker& second = workers_[draw_other_than(first.index)];
  return second.stealable() > first.stealable() ? second : first;
}

void Executor::end_turn(Worker& worker, bool busy) {
  if (!busy) return idle_.push_back(worker.index);
  make_ready(worker);
  if (!may_steal_) return;
  // The owner would get to its only entry first.
  for (std::size_t entries = worker.stealable(); entries > 1 && !idle_.empty(); --entries) {
    Worker& woken = workers_[idle_.back()];
    idle_.pop_back();
    progress_[woken.index].idle += excess(worker.time, woken.time);
    woken.time = std::max(woken.time, worker.time);
    make_ready(woken);
  }
}

void Executor::finish(std::string_view phase) {
  const Picoseconds length = std::ranges::max_element(workers_, {}, &Worker::time)->time;
  const Duration start = clock_.now();
  clock_.run_collector(length, worker_count());
  for (const Worker& worker : workers_) {
    const Progress& progress = progress_[worker.index];
    const Duration busy = to_duration(worker.time - progress.stealing - progress.idle);
    const Duration stealing = to_duration(progress.stealing);
    records_.push_back({.phase = phase,
                        .worker = worker.index,
                        .start = start,
                        .busy = busy,
                        .stealing = stealing,
                        .idle = clock_.now() - start - busy - stealing,
                        .steals = progress.steals});
  }
}

unsigned threads_in(std::span<const WorkerRecord> records) {
  return records.empty() ? 1 : std::ranges::max(records, {}, &WorkerRecord::worker).worker + 1;
}

}  // namespace gcsim
