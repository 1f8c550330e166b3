#include "model/collectors/g1/g1_collector.h"

#include <algorithm>

#include <fmt/format.h>

#include "model/base/input_error.h"
#include "model/collectors/g1/g1_flags.h"
#include "model/collectors/g1/g1_rules.h"
#include "model/collectors/g1/limits.h"
#include "model/collectors/g1/predictions.h"
#include "model/collectors/g1/regional_pause.h"
#include "model/tracing/pause.h"

namespace gcsim {

G1Collector::G1Collector(Runtime& runtime)
    : runtime_(runtime),
      heap_(runtime, [this](Words size) { return refill_eden(size); }),
      periodic_interval_(from_ms(static_cast<double>(kG1PeriodicGCInterval.value_in(runtime.flags())))),
      periodic_due_(periodic_interval_ > Duration{} ? periodic_interval_ : Duration::max()) {}

std::optional<Address> G1Collector::allocate(Words size) {
  const std::optional<Space> room =
      heap_.is_humongous(size) ? allocate_humongous(size) : heap_.allocate_tlab(size, size);
  return room ? std::optional(room->bottom) : std::nullopt;
}

Oop G1Collector::on_allocated(Oop object) {
  const bool is_archived = archive_.is_in_that_room(object);
  if (!is_archived && !heap_.is_humongous(runtime_.objects[object].size())) return object;
  const Oop settled = runtime_.pretenure(object);
  is_archived ? archive_.move_in(settled) : heap_.add_humongous(settled);
  return settled;
}

std::optional<Space> G1Collector::refill_eden(Words size) {
  archive_.pin_if_missing();
  const Bytes bytes = to_bytes(size);
  if (const std::optional<Reason> reason = policy_.reason_for_preventive_pause(bytes, 1)) {
    return collect_and_allocate(size, GcCause::preventive_collection, *reason);
  }
  policy_.revise_young_length();
  if (const std::optional<Space> room = take_regions(size)) return room;
  const std::uint64_t young = heap_.regions.young();
  const Rule rule = young >= heap_.young_target ? Rule{rule::kYoungTargetReached} : Rule{rule::kRegionsExhausted};
  return collect_and_allocate(size, GcCause::evacuation_pause, {rule, {bytes.count, young, heap_.young_target}});
}

std::optional<Space> G1Collector::allocate_humongous(Words size) {
  const Bytes bytes = to_bytes(size);
  if (policy_.is_over_threshold(bytes)) {
    start_cycle(GcCause::humongous_allocation,
                {rule::kHumongousStartsCycle,
                 {bytes.count, heap_.regions.old_and_humongous().count, policy_.threshold().count}});
  }
  if (const std::optional<Reason> reason = policy_.reason_for_preventive_pause(bytes, heap_.regions.needed_for(size))) {
    return collect_and_allocate(size, GcCause::preventive_collection, *reason);
  }
  if (const std::optional<Space> room = take_regions(size)) return room;
  return collect_and_allocate(size, GcCause::humongous_allocation, lack_of_regions(rule::kHumongousNoRun, size));
}

std::optional<Space> G1Collector::take_regions(Words size) {
  if (heap_.is_humongous(size)) return heap_.allocate_humongous(size);
  heap_.eden.leave_current(true);
  G1Region* const region = heap_.regions.young() < heap_.young_target ? heap_.take_region(RegionKind::eden) : nullptr;
  if (region == nullptr) return std::nullopt;
  heap_.eden.start(*region);
  return region->allocate(size, size);
}

// All in one stop of the mutators. Models VM_G1CollectForAllocation.
std::optional<Space> G1Collector::collect_and_allocate(Words size, GcCause cause, const Reason& reason) {
  const auto retry = [&] {
    std::optional<Space> room = take_regions(size);
    if (!room && policy_.grow(std::max(to_bytes(size), runtime_.flags().min_heap_delta_bytes)))
      room = take_regions(size);
    if (room && heap_.is_humongous(size)) policy_.check_threshold();
    return room;
  };
  const Safepoint safepoint(runtime_, policy_.next_pause());
  young_.collect(cause, reason);
  if (const std::optional<Space> room = retry()) return room;
  collect_fully(GcCause::compaction_pause, lack_of_regions(rule::kNoRegionsAfterYoung, size), {}, size);
  if (const std::optional<Space> room = retry()) return room;
  collect_fully(GcCause::compaction_pause, lack_of_regions(rule::kNoRegionsAfterFull, size),
                {SoftReferences::clear_all, true}, size);
  return retry();
}

Reason G1Collector::lack_of_regions(Rule rule, Words size) const {
  const G1Regions& regions = heap_.regions;
  return {rule, {to_bytes(size).count, regions.needed_for(size), regions.available(), regions.longest_free_run()}};
}

// Models VM_G1TryInitiateConcMark.
void G1Collector::start_cycle(GcCause cause, const Reason& reason) {
  policy_.ask_for_cycle(reason, cause == GcCause::system_gc);
  const Safepoint safepoint(runtime_, policy_.next_pause());
  young_.collect(cause, reason);
  if (heap_.rules.follows_start_that_frees_nothing && heap_.regions.available() == 0) {
    collect_fully(GcCause::compaction_pause, {rule::kNoRegionsAfterYoung, {0, 1, 0, 0}}, {SoftReferences::clear_all});
    await_cycle();  // It has been abandoned, and its thread stops before the program can ask for another pause.
  }
}

void G1Collector::await_cycle() {
  while (policy_.cycle_is_running) {
    runtime_.clock.wait_until(cycle_.next_due());
    cycle_.run_due();
  }
}

void G1Collector::collect_on_request(GcCause cause, const Reason& reason) {
  if (cause == GcCause::metadata_threshold) {
    if (!policy_.cycle_is_running) start_cycle(cause, reason);
    return;
  }
  if (cause != GcCause::system_gc || !runtime_.flags().explicit_gc_invokes_concurrent) {
    return collect_fully(cause, reason, {});
  }
  await_cycle();
  start_cycle(cause, reason);
  await_cycle();
}

void G1Collector::collect_fully(GcCause cause, const Reason& reason, FullRequest request, Words waiting) {
  cycle_.abandon(cause == GcCause::compaction_pause ? CycleOutcome::concurrent_mode_failure
                                                    : CycleOutcome::interrupted);
  run_pause(heap_, CollectionKind::full, cause, reason, [&](CollectionRecord& record) {
    const Duration start = runtime_.clock.now();
    policy_.candidates.abandon();
    young_.inherit_soft_policy(request.soft);
    mark_and_compact_regions(heap_, request, record);
    policy_.fit_heap_to_use(to_bytes(waiting));
    policy_.end_full_collection(start, record.regional.value());
    runtime_.update_heap_info_at_gc();
    return young_.tenuring_threshold();
  });
}

void G1Collector::run_due() {
  if (cycle_.next_due() <= periodic_due_) return cycle_.run_due();
  if (!policy_.cycle_is_running && runtime_.clock.now() - runtime_.last_collection_end >= periodic_interval_) {
    if (++periodic_collections_ > limits::kPeriodicCollections) {
      throw InputError(
          fmt::format("expected G1PeriodicGCInterval to cause at most {} collections", limits::kPeriodicCollections));
    }
    const Reason reason{rule::kPeriodic, {static_cast<std::uint64_t>(periodic_interval_.count())}};
    if (kG1PeriodicGCInvokesConcurrent.is_on_in(runtime_.flags())) {
      start_cycle(GcCause::periodic_collection, reason);
    } else {
      collect_fully(GcCause::periodic_collection, reason, {});
    }
  }
  periodic_due_ = runtime_.clock.now() + periodic_interval_;
}

void G1Collector::finish(RunRecord& run) {
  cycle_.finish();
  run.humongous_allocations = heap_.humongous_allocations;
}

}  // namespace gcsim
