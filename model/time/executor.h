#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "model/events/records.h"
#include "model/time/cost_table.h"
#include "model/time/virtual_clock.h"
#include "model/time/worker.h"

namespace gcsim {

enum class Stealing : std::uint8_t { allowed, none };

// Runs the phases of one pause on modelled GC workers, as a discrete-event simulation, and moves the clock.
//
// A phase is a function `bool step(Worker&)`. It does one piece of that worker's work, from its queues or from what is
// still unclaimed, and charges for it; or it returns false if there is none. The worker whose time is least has the
// turn, the lowest index on a tie, and keeps it until it is `kTurn` ahead of the next. A worker without work steals;
// failing that it idles, until a turn ends with a queue that has something to spare. The phase ends when all are idle.
class Executor {
 public:
  // Short beside any pause, and long enough that choosing a worker costs the host less than the work does.
  static constexpr Picoseconds kTurn{2'000'000};

  static constexpr unsigned kNoWorkers = 0;

  // With no workers, the calling thread does all, and nothing is recorded.
  Executor(VirtualClock& clock, const CostTable& costs, unsigned workers, std::vector<WorkerRecord>& records);

  template <class Step>
  void run(std::string_view phase, Step step, Stealing stealing = Stealing::allowed) {
    if (workers_.empty()) return run_alone(step);
    begin(stealing);
    while (Worker* worker = next_turn()) {
      bool busy = true;
      do {
        busy = step(*worker) || (steal_for(*worker) && step(*worker));
      } while (busy && worker->time < turn_end_);
      end_turn(*worker, busy);
    }
    finish(phase);
  }

  // On the thread that called for the collection, while the workers sleep. Its index is `worker_count()`.
  template <class Step>
  void run_alone(Step step) {
    while (step(caller_)) {
    }
    clock_.run_collector(std::exchange(caller_.time, {}));
  }

  // The same, for work that is done in one go.
  template <class Work>
  void run_once(Work work) {
    work(caller_);
    clock_.run_collector(std::exchange(caller_.time, {}));
  }

  [[nodiscard]] unsigned worker_count() const { return static_cast<unsigned>(workers_.size()); }

 private:
  struct Progress {
    std::uint32_t seed = 0;
    Picoseconds stealing;
    Picoseconds idle;
    std::uint64_t steals = 0;
  };

  void begin(Stealing stealing);
  Worker* next_turn();
  bool steal_for(Worker& thief);
  Worker& choose_victim(const Worker& thief);
  void end_turn(Worker& worker, bool busy);
  void make_ready(const Worker& worker);
  void finish(std::string_view phase);

  VirtualClock& clock_;
  Picoseconds steal_cost_;
  std::vector<WorkerRecord>& records_;
  Worker caller_;
  std::vector<Worker> workers_;
  std::vector<Progress> progress_;
  std::vector<std::pair<Picoseconds, unsigned>> ready_;  // A heap, with the next to run on top.
  std::vector<unsigned> idle_;                           // The last to go idle is the first to wake.
  Picoseconds turn_end_;
  bool may_steal_ = false;
};

// How many ran those phases. If there are none, the calling thread did all.
unsigned threads_in(std::span<const WorkerRecord> records);

// HotSpot's generator for choosing victims: Park and Miller's.
constexpr std::uint32_t next_random(std::uint32_t& seed) {
  return seed = static_cast<std::uint32_t>(std::uint64_t{16807} * seed % 2'147'483'647);
}

}  // namespace gcsim
