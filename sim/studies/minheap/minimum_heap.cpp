#include "sim/studies/minheap/minimum_heap.h"

#include <algorithm>

#include <fmt/format.h>

#include "model/base/limits.h"
#include "model/config/heap_limits.h"
#include "model/config/options.h"
#include "sim/recorder/trace_limits.h"
#include "sim/scenario/jvm_options.h"
#include "sim/system/json/quantities.h"

namespace gcsim {
namespace {

// A guess further ahead seldom comes true, and while the heap doubles it would take much more memory than the answer.
constexpr unsigned kStepsAhead = 2;

HeapProbe with_replication(HeapProbe probe, const TrialResult& result) {
  const RunMeasures& run = result.measures;
  probe.caveats = result.warnings;
  probe.completes = run.completed();
  if (!probe.completes) return probe;
  if (run.end > Duration{})
    probe.gc_percent = std::max(probe.gc_percent, 100 * to_seconds(run.paused) / to_seconds(run.end));
  probe.full_collections = std::max(probe.full_collections, run.full_collections);
  return probe;
}

}  // namespace

HeapSearch::HeapSearch(Scenario scenario, Engine& engine, std::function<void(const HeapProbe&)> on_probe)
    : scenario_(std::make_shared<const Scenario>(std::move(scenario))),
      request_(request_of(*scenario_)),
      trace_(scenario_->workload.peek()),
      engine_(engine),
      on_probe_(std::move(on_probe)) {
  if (const std::optional<JvmConfig> roomiest = jvm_with_heap(largest_compressed_heap(scenario_->jdk()))) {
    require_fine_enough(trace_, scenario_->workload.trace, eden_to_serve(roomiest->geometry));
  }
}

HeapProbe HeapSearch::smallest_that_completes() {
  if (auto found = search(kHeapAlignment, &HeapProbe::completes)) {
    const std::optional<JvmConfig> below = jvm_with_heap(found->heap - kHeapAlignment);
    if (below && eden_to_serve(below->geometry) < smallest_eden_for(trace_)) {
      found->caveats.emplace_back(
          "A smaller heap may do, but its eden is too small for this trace; record again with a smaller --eden, or set "
          "-Xmn.");
    }
    const HeapGeometry heap = jvm_with_heap(found->heap).value().geometry;
    if (request_.gives(&Flags::new_size) && heap.region_size == Bytes{} && heap.old.max < heap.young.max) {
      found->caveats.push_back(fmt::format(
          "The scenario's flags size the young generation, which takes {} of this heap and leaves {} to the old one. "
          "Without -Xmn and NewSize, the answer may be another.",
          spell(heap.young.max), spell(heap.old.max)));
    }
    return *found;
  }
  throw InputError("the workload runs out of memory on every heap up to " + spell(largest_tried()));
}

std::optional<HeapProbe> HeapSearch::smallest_under(double max_gc_percent) {
  return search(smallest_that_completes().heap,
                [&](const HeapProbe& each) { return each.completes && each.gc_percent <= max_gc_percent; });
}

std::optional<HeapProbe> HeapSearch::search(Bytes from, const Test& will_do) {
  const Bytes step = largest_compressed_heap(scenario_->jdk());
  if (from <= step) {
    if (auto found = bisect(from, step, will_do)) return found;
    if (!may_gain_above(probes_.at(step))) return std::nullopt;
  }
  return bisect(std::max(from, step + kHeapAlignment), limits::kHeap, will_do);
}

// With a young generation of fixed size, more room only spares full collections. Nor can every trace be simulated with
// larger objects.
bool HeapSearch::may_gain_above(const HeapProbe& probe) const {
  if (probe.completes && probe.full_collections == 0 && request_.gives(&Flags::max_new_size)) return false;
  return jvm_with_heap(probe.heap + kHeapAlignment).has_value();
}

std::optional<HeapProbe> HeapSearch::bisect(Bytes from, Bytes to, const Test& will_do) {
  Bisection bisection(from, to);
  while (!bisection.done()) bisection = bisection.after(will_do(probe(bisection, will_do)));
  const std::optional<Bytes> found = bisection.smallest_that_will_do();
  return found ? std::optional(probes_.at(*found)) : std::nullopt;
}

const HeapProbe& HeapSearch::probe(const Bisection& bisection, const Test& will_do) {
  if (const auto found = probes_.find(bisection.next()); found != probes_.end()) return found->second;
  const HeapProbe& made = probes_[bisection.next()] = measure(bisection, will_do);
  if (on_probe_) on_probe_(made);
  return made;
}

HeapProbe HeapSearch::measure(const Bisection& bisection, const Test& will_do) const {
  HeapProbe probe{bisection.next()};
  const std::vector<Trial> trials = trials_on(probe.heap);
  for (std::span<const Trial> left = trials; !left.empty(); left = left.subspan(1)) {
    const TrialResult result =
        engine_.evaluate(left.front(), [&] { return guess_next(probe, left, bisection, will_do); });
    probe = with_replication(probe, result);
    if (!probe.completes) break;
  }
  return probe;
}

std::vector<Guess> HeapSearch::guess_next(const HeapProbe& so_far, std::span<const Trial> replications_left,
                                          const Bisection& bisection, const Test& will_do) const {
  std::vector<Guess> guesses;
  for (const Trial& replication : replications_left.subspan(1)) {
    if (guesses.size() == engine_.threads()) return guesses;
    guesses.push_back({replication, [](const TrialResult& result) { return result.measures.completed(); }});
  }
  const bool is_last = replications_left.size() == 1;
  for (const Bytes heap : bisection.sizes_ahead(kStepsAhead)) {
    const auto may_follow = [so_far, is_last, heap, &will_do](const TrialResult& result) {
      const HeapProbe probe = with_replication(so_far, result);
      return will_do(probe) ? heap < probe.heap || !is_last : heap > probe.heap;
    };
    for (Trial& trial : trials_on(heap)) guesses.push_back({std::move(trial), may_follow});
  }
  return guesses;
}

std::optional<JvmConfig> HeapSearch::jvm_with_heap(Bytes heap) const {
  Request request = request_;
  try {
    fix_heap_size(request, heap);
    const JvmConfig config = configure(*scenario_, request).config;
    if (config.geometry.max_heap() <= heap) return config;
    // The search needs an answer at each of its steps, which regions may be larger than.
    if (const Bytes region = config.geometry.region_size;
        region > Bytes{} && heap > region && align_down(heap, region) < heap) {
      return jvm_with_heap(align_down(heap, region));
    }
  } catch (const InputError&) {
    // The scenario's own options have been checked, so it is this size that is refused.
  }
  return std::nullopt;
}

std::vector<Trial> HeapSearch::trials_on(Bytes heap) const {
  std::optional<JvmConfig> config = jvm_with_heap(heap);
  if (!config || eden_to_serve(config->geometry) < smallest_eden_for(trace_)) return {};
  config->measure_dead_promotions = false;
  const Trial first{std::make_shared<const JvmConfig>(*config), {scenario_, &scenario_->workload}, scenario_->seed};
  std::vector<Trial> trials(scenario_->workload.is_trace() ? 1 : scenario_->replications, first);
  for (std::size_t i = 0; i < trials.size(); ++i) trials[i].seed += i;
  return trials;
}

}  // namespace gcsim
