#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "model/config/options.h"
#include "sim/engine/engine.h"
#include "sim/scenario/scenario.h"
#include "sim/studies/minheap/bisection.h"

namespace gcsim {

// The scenario's replications on a heap of one fixed size. The figures are those of the worst.
struct HeapProbe {
  Bytes heap;
  bool completes = false;
  double gc_percent = 0;
  std::uint64_t full_collections = 0;
  std::vector<std::string> caveats;
};

// Doubles the heap until it will do, then bisects, down to the 2 MB by which a JVM sizes it. So the answer will do and
// the size below it will not; where cost does not fall steadily with size, a smaller heap still may.
// Objects are larger beyond the reach of compressed pointers, so the heaps within it are searched first.
//
// Spare threads try the sizes that may come next. That changes neither the sizes that count, nor their order.
class HeapSearch {
 public:
  HeapSearch(Scenario scenario, Engine& engine, std::function<void(const HeapProbe&)> on_probe = {});

  // Throws InputError if there is none.
  HeapProbe smallest_that_completes();
  std::optional<HeapProbe> smallest_under(double max_gc_percent);
  [[nodiscard]] Bytes largest_tried() const { return probes_.rbegin()->first; }
  // None if the JVM would not start, or would take more than it was given, as JDK 7 does for a large -Xmn.
  [[nodiscard]] std::optional<JvmConfig> jvm_with_heap(Bytes heap) const;

 private:
  using Test = std::function<bool(const HeapProbe&)>;

  std::optional<HeapProbe> search(Bytes from, const Test& will_do);
  std::optional<HeapProbe> bisect(Bytes from, Bytes to, const Test& will_do);
  [[nodiscard]] bool may_gain_above(const HeapProbe& probe) const;
  const HeapProbe& probe(const Bisection& bisection, const Test& will_do);
  [[nodiscard]] HeapProbe measure(const Bisection& bisection, const Test& will_do) const;
  // While the first of the replications that are left of this probe runs.
  [[nodiscard]] std::vector<Guess> guess_next(const HeapProbe& so_far, std::span<const Trial> replications_left,
                                              const Bisection& bisection, const Test& will_do) const;
  // One for each replication, or none if the workload cannot be simulated on such a heap.
  [[nodiscard]] std::vector<Trial> trials_on(Bytes heap) const;

  std::shared_ptr<const Scenario> scenario_;
  Request request_;
  TraceInfo trace_;
  Engine& engine_;
  std::function<void(const HeapProbe&)> on_probe_;
  std::map<Bytes, HeapProbe> probes_;
};

}  // namespace gcsim
