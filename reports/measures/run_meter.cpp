#include "reports/measures/run_meter.h"

#include <algorithm>
#include <utility>

#include "model/collectors/generational/rules.h"
#include "model/events/logged_rules.h"
#include "reports/measures/values.h"

namespace gcsim {
namespace {

PauseLengths lengths_of(std::vector<Duration> sorted) {
  std::ranges::sort(sorted);
  return {sorted.size(),          percentile(sorted, 50), percentile(sorted, 75),
          percentile(sorted, 95), percentile(sorted, 99), percentile(sorted, 100)};
}

// A generation that fails to evacuate is left to a full collection. Regions become old where they are.
bool was_abandoned(const CollectionRecord& collection) { return collection.promotion_failed() && !collection.regional; }

}  // namespace

void RunMeter::on_collection(const CollectionRecord& collection) {
  collection.kind == CollectionKind::full ? add_full(collection) : add_evacuation(collection);
  if (collection.regional) sums_.has_regions = true;
  add_references(collection.references);
  if (!was_abandoned(collection)) sums_.last_collection_end = collection.start + collection.pause;
  sums_.freed_in_eden += excess(collection.eden_before, collection.eden_after);
  if (collection.reason.rule == rule::kUnexplained || collection.reason.rule == rule::kUnjudged) {
    ++sums_.unexplained_full_collections;
  }
  if (collection.concurrent_mode_failure) ++sums_.concurrent_mode_failures;
  sums_.marked += collection.marked;
  if (collection.has_generation_sizes) sums_.final_old_available = collection.old_available;
  if (collection.died_after_promotion)
    sums_.died_after_promotion = sums_.died_after_promotion.value_or(Bytes{}) + *collection.died_after_promotion;
  sums_.longest_finalizer_backlog = std::max(sums_.longest_finalizer_backlog, collection.finalizer_backlog);
  sums_.most_softly_reachable = std::max(sums_.most_softly_reachable, collection.softly_reachable);
  sums_.tlabs += collection.tlabs.total;
  follow_streak(collection);
}

void RunMeter::on_cycle(const CycleRecord& cycle) {
  ++sums_.cycles;
  sums_.marked += cycle.marked;
  add_references(cycle.references);
  if (cycle.outcome != CycleOutcome::completed) return;
  ++sums_.completed_cycles;
  sums_.cycle_marking += cycle.mark;
  sums_.cycle_sweeping += cycle.sweep + cycle.rebuild;
  sums_.cycle_pauses += cycle.initial_mark + cycle.remark + cycle.cleanup;
}

void RunMeter::on_pause(const PauseRecord& pause) {
  sums_.paused += pause.length;
  sums_.longest_pause = std::max(sums_.longest_pause, std::optional{pause.length});
  pauses_.add(pause.start, pause.length);
  lengths_[static_cast<std::size_t>(pause.kind)].push_back(pause.length);
}

RunMeasures RunMeter::finish(const RunRecord& run, Duration longest_observed) const {
  using namespace std::chrono_literals;
  RunMeasures measures = sums_;
  static_cast<RunRecord&>(measures) = run;
  if (!measures.has_regions && !measures.humongous_allocations) measures.humongous_allocations = 0;
  if (pauses_.empty() && !measures.reference_processing) measures.reference_processing = Duration{};
  measures.ends_locked_in = streak_.length >= kLockInLength && !after_young_;
  std::ranges::transform(lengths_, measures.pauses_by_kind.begin(), lengths_of);
  const Utilization utilization(pauses_, run.end, longest_observed);
  measures.in_10ms = utilization.in(10ms);
  measures.in_100ms = utilization.in(100ms);
  measures.in_1s = utilization.in(1s);
  measures.in_10s = utilization.in(10s);
  return measures;
}

void RunMeter::add_evacuation(const CollectionRecord& collection) {
  if (was_abandoned(collection)) {
    ++sums_.promotion_failures;
    if (collection.promotion_failure == PromotionFailure::no_block) ++sums_.no_block_failures;
    return;
  }
  if (collection.promotion_failed()) ++sums_.evacuation_failures;
  if (collection.kind == CollectionKind::mixed) {
    ++sums_.mixed_collections;
    sums_.in_mixed_collections += collection.pause;
  } else {
    ++sums_.young_collections;
    sums_.in_young_collections += collection.pause;
    sums_.survived += collection.survivor_after;
  }
  sums_.promoted += collection.promoted().value_or(Bytes{});
  for (const auto volume : {&CopyVolumes::copied, &CopyVolumes::promoted_aged, &CopyVolumes::promoted_overflowed,
                            &CopyVolumes::survivor_buffer_waste, &CopyVolumes::old_buffer_waste}) {
    sums_.copies.*volume += collection.copies.*volume;
  }
  if (collection.promoted_dead) sums_.promoted_dead = sums_.promoted_dead.value_or(Bytes{}) + *collection.promoted_dead;
}

void RunMeter::add_full(const CollectionRecord& collection) {
  ++sums_.full_collections;
  sums_.in_full_collections += collection.pause;
  sums_.left_after_full += collection.old_after + collection.eden_after + collection.survivor_after;
}

void RunMeter::add_references(const ReferenceRecord& references) {
  if (const std::optional<Duration> time = references.duration()) {
    sums_.reference_processing = sums_.reference_processing.value_or(Duration{}) + *time;
  }
  for (std::size_t kind = 0; kind < kReferenceKinds.size(); ++kind)
    sums_.discovered[kind] += references.discovered[kind];
  for (const ReferencePhaseRecord& phase : references.phases) {
    sums_.processing_by_kind[static_cast<std::size_t>(phase.kind)] += phase.duration;
    sums_.processing_by_phase.at(phase.phase - 1) += phase.duration;
  }
  if (const std::optional<Duration> limit = references.soft_age_limit)
    sums_.least_soft_age_limit = std::min(sums_.least_soft_age_limit.value_or(*limit), *limit);
}

// A young collection ends a streak, unless Parallel follows it with a forced full one at once. So does a gap
// in a real log, at which the average ceases to be known.
void RunMeter::follow_streak(const CollectionRecord& collection) {
  const Rule rule = collection.reason.rule;
  const bool after_young = std::exchange(after_young_, collection.kind == CollectionKind::young);
  const bool after_gap = std::exchange(average_known_, collection.average_known) && !collection.average_known;
  if (after_gap || (after_young && rule != rule::kAverageExceedsFree)) streak_ = {};
  if (collection.kind != CollectionKind::full || !is_forced_by_average(rule)) return;
  ++sums_.forced_full_collections;
  const bool borne_out =
      collection.average_known &&
      (rule == rule::kHeapTight || collection.reason.at(operand::kPaddedAvgPromoted) != kUnknownOperand);
  streak_ = {.first_gc = streak_.length == 0 ? collection.gc : streak_.first_gc,
             .length = streak_.length + 1,
             .rule = rule,
             .old_room = {collection.reason.at(room_operand(rule))},
             .average = only_if(borne_out, collection.avg_promoted),
             .deviation = only_if(borne_out, collection.promoted_deviation)};
  if (streak_.length > sums_.longest_streak.length) sums_.longest_streak = streak_;
}

}  // namespace gcsim
