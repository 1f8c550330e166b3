#include "model/collectors/generational/generational_collector.h"

#include <utility>

#include "model/collectors/generational/generation_sizing.h"
#include "model/collectors/generational/promotion_rules.h"
#include "model/collectors/generational/rules.h"
#include "model/collectors/serial/def_new.h"
#include "model/time/timers.h"
#include "model/tracing/age_table.h"

namespace gcsim {
namespace {

std::optional<Placement> in_old(std::optional<Address> address) {
  return address ? std::optional{Placement{*address, true}} : std::nullopt;
}

}  // namespace

GenerationalCollector::GenerationalCollector(const JvmConfig& config)
    : tenuring_threshold(config.flags.max_tenuring_threshold) {}

// Models GenCollectorPolicy::mem_allocate_work and satisfy_failed_allocation.
std::optional<Placement> GenerationalCollector::allocate(Runtime& runtime, Words size) {
  const Heap& heap = runtime.heap;
  const bool may_try_old =
      !young_admits(size, runtime.flags()) || to_bytes(size) > heap.eden.capacity() || young_failed;
  if (const auto placement = may_try_old ? try_young_then_old(runtime, size) : try_young(runtime, size)) {
    return placement;
  }

  pause(runtime, request_for(runtime, size));
  if (const auto placement = try_young_then_old(runtime, size)) return placement;
  if (const auto placement = in_old(old().grow_and_allocate(runtime, size))) return placement;

  const Reason reason{rule::kLastDitch,
                      {to_bytes(size).count, heap.eden.free().count, old().usage().available().count}};
  pause(runtime, {GcCause::allocation_failure, reason, true, SoftReferences::clear_all, size});
  return try_young_then_old(runtime, size);
}

void GenerationalCollector::system_gc(Runtime& runtime) {
  pause(runtime, {.cause = GcCause::system_gc, .reason = {rule::kSystemGc}, .full = true});
}

bool GenerationalCollector::young_admits(Words size, const Flags& flags) {
  const Words threshold = to_words(flags.pretenure_size_threshold);
  return threshold == Words{} || size < threshold;
}

std::optional<Placement> GenerationalCollector::try_young(Runtime& runtime, Words size) const {
  if (!young_admits(size, runtime.flags())) return std::nullopt;
  std::optional<Address> address = runtime.heap.eden.allocate(size);
  if (!address && allocates_in_from_space_) address = runtime.heap.from.allocate(size);
  return address ? std::optional{Placement{*address}} : std::nullopt;
}

std::optional<Placement> GenerationalCollector::try_young_then_old(Runtime& runtime, Words size) {
  const std::optional<Placement> young = try_young(runtime, size);
  return young ? young : in_old(old().allocate(runtime, size));
}

GenerationalCollector::PauseRequest GenerationalCollector::request_for(const Runtime& runtime, Words size) {
  const std::uint64_t bytes = to_bytes(size).count;
  const OldUsage usage = old().usage();
  PauseRequest request{.cause = GcCause::allocation_failure, .full = young_failed, .object = size};
  if (young_failed && !runtime.heap.to.empty()) {
    request.reason = {rule::kToSpaceOccupied, {runtime.heap.to.used().count}};
  } else if (young_failed) {
    request.reason = {rule::kHeapTight, {bytes, usage.available().count}};
  } else if (!young_admits(size, runtime.flags())) {
    request.reason = {rule::kPretenuredRequest,
                      {bytes, runtime.flags().pretenure_size_threshold.count, usage.free().count}};
  } else {
    request.reason = {rule::kEdenFull, {bytes, runtime.heap.eden.free().count}};
  }
  return request;
}

std::optional<Reason> GenerationalCollector::young_collection_is_unsafe(const Heap& heap) {
  if (!heap.to.empty()) return Reason{rule::kToSpaceOccupied, {heap.to.used().count}};
  return refuse_young_collection(old().usage().available(), old().stats().padded_average_promoted_in_bytes(),
                                 heap.young_used());
}

void GenerationalCollector::pause(Runtime& runtime, const PauseRequest& request) {
  Pause stop(runtime, PauseKind::young);
  if (collect(runtime, request)) stop.set_kind(PauseKind::full);
}

// Models GenCollectedHeap::do_collection.
bool GenerationalCollector::collect(Runtime& runtime, const PauseRequest& request) {
  Heap& heap = runtime.heap;
  const TraceCPUTime cpu_timer(runtime.clock, runtime.log());
  const TraceTime timer(runtime.clock, runtime.log(), {request.full ? "Full GC" : "GC", request.cause});
  TlabRecord tlabs = retire_tlabs(runtime);
  on_pause_begin(runtime, request);
  const Bytes old_capacity_before = old().usage().capacity;
  const Bytes used_before = heap.young_used() + old().usage().used;

  std::optional<Collection> last;
  std::optional<Reason> full_reason = request.reason;
  std::optional<PromotionAttempt> refused_attempt;
  if (request.full ? !old().collects_young_too(runtime.flags())
                   : !request.object || young_admits(*request.object, runtime.flags())) {
    YoungStep young = young_step(runtime, request);
    if (!request.full) full_reason = reason_for_old_step(heap, request, young, old_capacity_before);
    last = std::move(young.collection);
    (last ? last->record.attempt : refused_attempt) = young.attempt;
    if (last) last->record.tlabs = std::exchange(tlabs, {});
  }
  if (full_reason) {
    if (last) end(runtime, *last);
    last = old_step(runtime, request, *full_reason);
    last->record.tlabs = std::move(tlabs);
    last->record.attempt = refused_attempt;
  }

  const OldUsage collected = old().usage();
  runtime.log().on_note(
      note::HeapCollected{{used_before, heap.young_used() + collected.used, heap.young_capacity() + collected.capacity},
                          full_reason.has_value()});
  if (full_reason) old().resize(runtime, old_capacity_before);
  resize_young(heap, old().usage().capacity, runtime.threads.count(), runtime.config);
  if (full_reason) {
    update_heap_info_at_gc(runtime, old().usage());
    young_failed = allocates_in_from_space_ = young_collection_is_unsafe(heap) && !heap.eden.empty();
  }
  runtime.threads.resize_tlabs(heap.eden, runtime.flags());
  on_pause_end(runtime);
  if (last) end(runtime, *last);
  return full_reason.has_value();
}

GenerationalCollector::YoungStep GenerationalCollector::young_step(Runtime& runtime, const PauseRequest& request) {
  Heap& heap = runtime.heap;
  const TraceTime timer(runtime.clock, runtime.log(), {young_name()});
  const OldUsage before = old().usage();
  YoungStep step{.attempt = {.old_room = before.available(), .young_used = heap.young_used()},
                 .full_reason = young_collection_is_unsafe(heap)};
  step.attempt.refused = step.full_reason.has_value();

  if (!step.attempt.refused) {
    CollectionRecord& record =
        step.collection.emplace(runtime, CollectionKind::young, request.cause, request.reason, before).record;
    const Bytes failure = to_bytes(scavenge(runtime, record));
    CopyVolumes& copies = record.copies;
    copies.old_buffer_waste = old().usage().used - before.used - copies.promoted_aged - copies.promoted_overflowed;
    if (failure != Bytes{}) {
      // To-space is then the one with the objects that stayed, and no young collection can run until it is empty.
      std::swap(heap.from, heap.to);
      const OldUsage after = old().usage();
      record.promotion_failure = failure > after.available() ? PromotionFailure::no_room : PromotionFailure::no_block;
      step.full_reason = {rule::kPromotionFailed,
                          {failure.count, after.free().count, old().largest_free_block().count}};
      runtime.log().on_note(note::PromotionFailed{});
    }
    if (failure == Bytes{} ||
        (runtime.flags().use_par_new_gc && !runtime.config.jdk.par_new_keeps_threshold_on_failure)) {
      const Bytes desired = desired_survivor_size(heap.to.capacity(), runtime.flags());
      tenuring_threshold = compute_tenuring_threshold(record.ages, desired, runtime.flags());
      runtime.log().on_note(note::Tenuring{desired, tenuring_threshold, &record.ages});
    }
  }
  young_failed = young_failed || step.full_reason.has_value();

  // Only the collections that allocation calls for are sampled. A refused one samples 0, which lowers the average but
  // not the deviation.
  if (request.object && !request.full) {
    step.attempt.sample = static_cast<float>(excess(old().usage().used, before.used).count);
    old().stats().sample({*step.attempt.sample, step.attempt.refused});
    on_young_step_end(runtime);
  }
  runtime.log().on_note(note::GenerationCollected{{step.attempt.young_used, heap.young_used(), heap.young_capacity()}});
  return step;
}

Words GenerationalCollector::scavenge(Runtime& runtime, CollectionRecord& record) {
  DefNewScavenge young(runtime, record, old(), young_references, tenuring_threshold);
  young.run();
  return young.first_failure();
}

std::optional<Reason> GenerationalCollector::reason_for_old_step(const Heap& heap, const PauseRequest& request,
                                                                 const YoungStep& young, Bytes old_capacity_before) {
  if (request.object && *request.object > heap.eden.room()) {
    return young.full_reason.value_or(
        Reason{rule::kRequestUnsettled, {to_bytes(*request.object).count, heap.eden.free().count}});
  }
  return old().should_collect(old_capacity_before);
}

Collection GenerationalCollector::old_step(Runtime& runtime, const PauseRequest& request, Reason reason) {
  const TraceTime timer(runtime.clock, runtime.log(), {old().name()});
  const OldUsage before = old().usage();
  Collection collection(runtime, CollectionKind::full, request.cause, reason, before);
  on_old_step_begin(runtime, collection.record);
  collection.record.largest_free_block = old().largest_free_block();
  old().collect(runtime, {request.cause, request.soft, young_failed, !young_collection_is_unsafe(runtime.heap)},
                collection.record);
  const OldUsage after = old().usage();
  runtime.log().on_note(note::GenerationCollected{{before.used, after.used, after.capacity}});
  return collection;
}

void GenerationalCollector::end(Runtime& runtime, Collection& collection) {
  collection.end(runtime, old().usage(), tenuring_threshold, old().stats());
}

}  // namespace gcsim
