#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "model/config/options.h"
#include "sim/engine/engine.h"
#include "sim/scenario/scenario.h"
#include "sim/studies/minheap/bisection.h"
#include "sim/studies/minheap/live_bounds.h"

namespace gcsim {

// The scenario's replications on a heap of one fixed size. The figures are those of the worst.
struct HeapProbe {
  Bytes heap;
  bool completes = false;
  double gc_percent = 0;
  std::uint64_t full_collections = 0;
  std::vector<std::string> caveats{};
  bool was_cut_off = false;  // The figures are then of the start of a run.
  // If the trace is too coarse to try a smaller heap: an eden to record for, so that it is not.
  std::optional<Bytes> eden_to_record{};
};

// Doubles the heap until it will do, then bisects, down to the 2 MB by which a JVM sizes it. So the answer will do and
// the size below it will not; where cost does not fall steadily with size, a smaller heap still may.
// Objects are larger beyond the reach of compressed pointers, so the heaps within it are searched first.
//
// One reading of the program bounds its live set first. Heaps below that are not simulated, and a run ends as soon as
// its verdict is sure.
//
// Spare threads try the sizes that may come next. That changes neither the sizes that count, nor their order.
class HeapSearch {
 public:
  HeapSearch(Scenario scenario, Engine& engine, std::function<void(const HeapProbe&)> on_probe = {});

  // Throws InputError if there is none.
  HeapProbe smallest_that_completes();
  std::optional<HeapProbe> smallest_under(double max_gc_percent);
  // With the figures of whole runs, unless those would take long.
  HeapProbe with_figures(HeapProbe probe);
  [[nodiscard]] Bytes largest_tried() const { return largest_tried_; }
  // None if the JVM would not start, or would take more than it was given, as JDK 7 does for a large -Xmn.
  [[nodiscard]] std::optional<JvmConfig> jvm_with_heap(Bytes heap) const;

 private:
  // What a search asks of each heap, and has been told so far.
  struct Question {
    std::function<bool(const HeapProbe&)> will_do;
    std::function<Cutoff(const JvmConfig&, const std::shared_ptr<const LiveBounds>&)> cutoff_for;
    std::map<Bytes, std::vector<Trial>> trials{};
    std::map<Bytes, HeapProbe> probes{};
  };

  std::optional<HeapProbe> search(Bytes from, Question& question);
  std::optional<HeapProbe> bisect(Bytes from, Bytes to, Question& question);
  [[nodiscard]] bool may_gain_above(const HeapProbe& probe) const;
  const HeapProbe& probe(const Bisection& bisection, Question& question);
  HeapProbe measure(const Bisection& bisection, Question& question);
  // While the first of the replications that are left of this probe runs.
  std::vector<Guess> guess_next(const HeapProbe& so_far, std::span<const Trial> replications_left,
                                const Bisection& bisection, Question& question);
  // One for each replication, or none if the workload cannot be simulated on such a heap, or cannot fit in it.
  const std::vector<Trial>& trials_on(Bytes heap, Question& question);
  const std::shared_ptr<const LiveBounds>& bounds_of(const Trial& trial);

  std::shared_ptr<const Scenario> scenario_;
  Request request_;
  TraceInfo trace_;
  Engine& engine_;
  std::function<void(const HeapProbe&)> on_probe_;
  Question completion_;
  Bytes largest_tried_;
  std::map<std::pair<std::uint64_t, ObjectLayout>, std::shared_ptr<const LiveBounds>> bounds_;  // By seed.
};

}  // namespace gcsim
