#include "sim/studies/minheap/minimum_heap.h"

#include <algorithm>

#include <fmt/format.h>

#include "model/config/heap_limits.h"
#include "model/config/options.h"
#include "reports/measures/run_meter.h"
#include "sim/engine/replay.h"
#include "sim/recorder/trace_limits.h"
#include "sim/scenario/jvm_options.h"
#include "sim/system/json/quantities.h"
#include "sim/traces/events/read_ahead.h"

namespace gcsim {
namespace {

// None if the JVM would not start, or would take more than it was given, as JDK 7 does for a large -Xmn.
std::optional<JvmConfig> jvm_with_heap(const Scenario& scenario, Bytes heap) {
  std::vector<std::string> options = options_of(scenario);
  fix_heap_size(options, heap);
  try {
    const JvmConfig config = configure(scenario, options).config;
    if (config.geometry.young.max + config.geometry.old.max <= heap) return config;
  } catch (const InputError&) {
    // The scenario's own options have been checked, so it is this size that is refused.
  }
  return std::nullopt;
}

HeapTrial try_heap(const Scenario& scenario, const TraceInfo& trace, Bytes heap) {
  HeapTrial trial{heap};
  std::optional<JvmConfig> config = jvm_with_heap(scenario, heap);
  if (!config || config->geometry.initial_eden() < smallest_eden_for(trace)) return trial;
  config->measure_dead_promotions = false;
  for (unsigned i = 0; i < (scenario.workload.is_trace() ? 1 : scenario.replications); ++i) {
    RunMeter meter;
    const std::unique_ptr<EventSource> source = read_ahead(scenario.workload.open(scenario.seed + i));
    const RunMeasures run = meter.finish(replay(*source, *config, meter));
    trial.caveats = source->warnings();
    if (run.outcome != Outcome::completed) return trial;
    if (run.end > Duration{})
      trial.gc_percent = std::max(trial.gc_percent, 100 * to_seconds(run.paused) / to_seconds(run.end));
    trial.full_collections = std::max(trial.full_collections, run.full_collections);
  }
  trial.completes = true;
  return trial;
}

}  // namespace

HeapSearch::HeapSearch(Scenario scenario, std::function<void(const HeapTrial&)> on_trial)
    : scenario_(std::move(scenario)), trace_(scenario_.workload.peek()), on_trial_(std::move(on_trial)) {
  if (const std::optional<JvmConfig> roomiest = jvm_with_heap(scenario_, largest())) {
    require_fine_enough(trace_, scenario_.workload.trace, roomiest->geometry.initial_eden());
  }
}

Bytes HeapSearch::largest() const { return largest_compressed_heap(scenario_.jdk()); }

HeapTrial HeapSearch::smallest_that_completes() {
  if (auto found = search(kHeapAlignment, &HeapTrial::completes)) {
    const std::optional<JvmConfig> below = jvm_with_heap(scenario_, found->heap - kHeapAlignment);
    if (below && below->geometry.initial_eden() < smallest_eden_for(trace_)) {
      found->caveats.emplace_back(
          "A smaller heap may do, but its eden is too small for this trace; record again with a smaller --eden, or set "
          "-Xmn.");
    }
    const HeapGeometry heap = jvm_with_heap(scenario_, found->heap).value().geometry;
    if (const Request request = parse_options(options_of(scenario_), scenario_.jdk());
        request.gives(&Flags::new_size) && heap.old.max < heap.young.max) {
      found->caveats.push_back(fmt::format(
          "The scenario's flags size the young generation, which takes {} of this heap and leaves {} to the old one. "
          "Without -Xmn and NewSize, the answer may be another.",
          spell(heap.young.max), spell(heap.old.max)));
    }
    return *found;
  }
  throw InputError("the workload runs out of memory on every heap up to " + spell(largest()));
}

std::optional<HeapTrial> HeapSearch::smallest_under(double max_gc_percent) {
  return search(smallest_that_completes().heap,
                [&](const HeapTrial& each) { return each.completes && each.gc_percent <= max_gc_percent; });
}

std::optional<HeapTrial> HeapSearch::search(Bytes from, const std::function<bool(const HeapTrial&)>& will_do) {
  Bytes too_small = from - kHeapAlignment;
  Bytes enough = from;
  while (!will_do(trial(enough))) {
    if (enough == largest()) return std::nullopt;
    too_small = std::exchange(enough, std::min(2 * enough, largest()));
  }
  while (enough - too_small > kHeapAlignment) {
    const Bytes middle = align_down((too_small + enough) / 2, kHeapAlignment);
    (will_do(trial(middle)) ? enough : too_small) = middle;
  }
  return trial(enough);
}

const HeapTrial& HeapSearch::trial(Bytes heap) {
  if (const auto found = trials_.find(heap); found != trials_.end()) return found->second;
  const HeapTrial& made = trials_[heap] = try_heap(scenario_, trace_, heap);
  if (on_trial_) on_trial_(made);
  return made;
}

}  // namespace gcsim
