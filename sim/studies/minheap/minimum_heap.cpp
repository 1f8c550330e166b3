#include "sim/studies/minheap/minimum_heap.h"

#include <algorithm>
#include <bit>

#include <fmt/format.h>

#include "model/base/limits.h"
#include "model/config/heap_limits.h"
#include "model/config/options.h"
#include "sim/recorder/trace_limits.h"
#include "sim/scenario/jvm_options.h"
#include "sim/studies/minheap/cutoffs.h"
#include "sim/system/json/quantities.h"
#include "sim/traces/events/read_ahead.h"

namespace gcsim {
namespace {

// A guess further ahead seldom comes true, and while the heap doubles it would take much more memory than the answer.
constexpr unsigned kStepsAhead = 2;

HeapProbe with_replication(HeapProbe probe, const TrialResult& result) {
  const RunMeasures& run = result.measures;
  probe.was_cut_off = probe.was_cut_off || result.was_cut_off;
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
      on_probe_(std::move(on_probe)),
      completion_{&HeapProbe::completes, once_sure_to_complete} {
  if (const std::optional<JvmConfig> roomiest = jvm_with_heap(largest_compressed_heap(scenario_->jdk()))) {
    require_fine_enough(trace_, scenario_->workload.trace, eden_to_serve(roomiest->geometry));
  }
}

HeapProbe HeapSearch::smallest_that_completes() {
  if (auto found = search(kHeapAlignment, completion_)) {
    const LiveBounds& bounds = *bounds_of(trials_on(found->heap, completion_).back());
    found->caveats = bounds.warnings;
    const std::optional<JvmConfig> below = jvm_with_heap(found->heap - kHeapAlignment);
    if (below && eden_to_serve(below->geometry) < smallest_eden_for(trace_)) {
      // No heap is smaller than what is alive, and eden is at least a quarter of a heap by default.
      const Bytes eden = std::min(bounds.least_peak / 4, eden_to_serve(below->geometry));
      found->eden_to_record = std::max(Bytes{std::bit_floor(eden.count)}, kSmallestEden);
      found->caveats.emplace_back(
          "A smaller heap may do, but its eden is too small for this trace; record again with a smaller --eden, or set "
          "-Xmn.");
    }
    const HeapGeometry heap = jvm_with_heap(found->heap).value().geometry;
    if (request_.gives(&Flags::new_size) && !heap.has_regions() && heap.old.max < heap.young.max) {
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
  Question question{
      [&](const HeapProbe& each) { return each.completes && !each.was_cut_off && each.gc_percent <= max_gc_percent; },
      [&](const JvmConfig& config, const auto& bounds) {
        return once_over_share_of_time(config, *bounds, max_gc_percent);
      }};
  return search(smallest_that_completes().heap, question);
}

HeapProbe HeapSearch::with_figures(HeapProbe probe) {
  if (!probe.was_cut_off) return probe;
  Question question{{}, [](const JvmConfig& /*config*/, const auto& bounds) { return once_costly(*bounds); }};
  probe = {.heap = probe.heap, .caveats = probe.caveats};
  for (const TrialResult& result : engine_.evaluate(trials_on(probe.heap, question)))
    probe = with_replication(probe, result);
  return probe;
}

std::optional<HeapProbe> HeapSearch::search(Bytes from, Question& question) {
  const Bytes step = largest_compressed_heap(scenario_->jdk());
  if (from <= step) {
    if (auto found = bisect(from, step, question)) return found;
    if (!may_gain_above(question.probes.at(step))) return std::nullopt;
  }
  return bisect(std::max(from, step + kHeapAlignment), limits::kHeap, question);
}

// With a young generation of fixed size, more room only spares full collections. Nor can every trace be simulated with
// larger objects.
bool HeapSearch::may_gain_above(const HeapProbe& probe) const {
  if (probe.completes && !probe.was_cut_off && probe.full_collections == 0 && request_.gives(&Flags::max_new_size))
    return false;
  return jvm_with_heap(probe.heap + kHeapAlignment).has_value();
}

std::optional<HeapProbe> HeapSearch::bisect(Bytes from, Bytes to, Question& question) {
  Bisection bisection(from, to);
  while (!bisection.done()) bisection = bisection.after(question.will_do(probe(bisection, question)));
  const std::optional<Bytes> found = bisection.smallest_that_will_do();
  return found ? std::optional(question.probes.at(*found)) : std::nullopt;
}

const HeapProbe& HeapSearch::probe(const Bisection& bisection, Question& question) {
  if (const auto found = question.probes.find(bisection.next()); found != question.probes.end()) return found->second;
  largest_tried_ = std::max(largest_tried_, bisection.next());
  const HeapProbe& made = question.probes[bisection.next()] = measure(bisection, question);
  if (on_probe_) on_probe_(made);
  return made;
}

HeapProbe HeapSearch::measure(const Bisection& bisection, Question& question) {
  HeapProbe probe{bisection.next()};
  const std::vector<Trial>& trials = trials_on(probe.heap, question);
  for (std::span<const Trial> left = trials; !left.empty(); left = left.subspan(1)) {
    const TrialResult result =
        engine_.evaluate(left.front(), [&] { return guess_next(probe, left, bisection, question); });
    probe = with_replication(probe, result);
    if (!probe.completes) break;
  }
  return probe;
}

std::vector<Guess> HeapSearch::guess_next(const HeapProbe& so_far, std::span<const Trial> replications_left,
                                          const Bisection& bisection, Question& question) {
  std::vector<Guess> guesses;
  for (const Trial& replication : replications_left.subspan(1)) {
    if (guesses.size() == engine_.threads()) return guesses;
    guesses.push_back({replication, [](const TrialResult& result) { return result.measures.completed(); }});
  }
  const bool is_last = replications_left.size() == 1;
  for (const Bytes heap : bisection.sizes_ahead(kStepsAhead)) {
    const auto may_follow = [so_far, is_last, heap, &question](const TrialResult& result) {
      const HeapProbe probe = with_replication(so_far, result);
      return question.will_do(probe) ? heap < probe.heap || !is_last : heap > probe.heap;
    };
    for (const Trial& trial : trials_on(heap, question)) guesses.push_back({trial, may_follow});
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

const std::vector<Trial>& HeapSearch::trials_on(Bytes heap, Question& question) {
  const auto [found, is_new] = question.trials.try_emplace(heap);
  std::vector<Trial>& trials = found->second;
  std::optional<JvmConfig> config = is_new ? jvm_with_heap(heap) : std::nullopt;
  if (!config || eden_to_serve(config->geometry) < smallest_eden_for(trace_)) return trials;
  config->measure_dead_promotions = false;
  Trial trial{std::make_shared<const JvmConfig>(*config), {scenario_, &scenario_->workload}, scenario_->seed};
  for (auto left = scenario_->workload.is_trace() ? 1 : scenario_->replications; left > 0; --left, ++trial.seed) {
    const std::shared_ptr<const LiveBounds>& bounds = bounds_of(trial);
    if (bounds->least_peak > config->geometry.max_heap()) return trials = {};
    trial.cutoff = std::make_shared<const Cutoff>(question.cutoff_for(*config, bounds));
    trials.push_back(trial);
  }
  return trials;
}

const std::shared_ptr<const LiveBounds>& HeapSearch::bounds_of(const Trial& trial) {
  std::shared_ptr<const LiveBounds>& bounds = bounds_[{trial.seed, trial.config->layout}];
  if (!bounds) {
    std::unique_ptr<EventSource> source = trial.workload->open(trial.seed);
    if (engine_.threads() > 1) source = read_ahead(std::move(source));
    bounds = std::make_shared<const LiveBounds>(find_live_bounds(*source, trial.config->layout));
  }
  return bounds;
}

}  // namespace gcsim
