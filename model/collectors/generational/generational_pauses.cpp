#include "model/collectors/generational/generational_pauses.h"

#include <cstddef>
#include <utility>

#include "model/collectors/generational/end_collection.h"
#include "model/collectors/generational/promotion_rules.h"
#include "model/collectors/generational/resizing.h"
#include "model/collectors/generational/rules.h"
#include "model/tracing/age_table.h"

namespace gcsim {

GenerationalPauses::GenerationalPauses(Runtime& jvm, GenerationalHeap& generations, YoungGeneration& young,
                                       OldGeneration& old_generation, PauseObserver* observer)
    : runtime(jvm),
      heap(generations),
      old(old_generation),
      young_(young),
      observer_(observer),
      tenuring_threshold_(jvm.flags().max_tenuring_threshold) {}

std::optional<Reason> GenerationalPauses::young_collection_is_unsafe() const {
  if (!heap.to.empty()) return Reason{rule::kToSpaceOccupied, {heap.to.used().count}};
  return refuse_young_collection(old.usage().available(), old.promotion_average().padded_average_promoted_in_bytes(),
                                 heap.young_used());
}

bool GenerationalPauses::begins_with_young_step(const PauseRequest& request) const {
  if (request.full) {
    return !old.collects_young_too() ||
           (runtime.jdk().serial.reads_parallels_flags && runtime.flags().scavenge_before_full_gc);
  }
  // An object that is to be pretenured gains nothing from room in eden.
  return !request.allocation || is_below_pretenure_size(*request.allocation);
}

void GenerationalPauses::collect(const PauseRequest& request) {
  collects_apart() ? collect_apart(request) : collect_together(request);
}

// A full collection follows only a young one that was refused or failed. It samples what the old generation gained.
void GenerationalPauses::collect_apart(const PauseRequest& request) {
  const Safepoint safepoint(runtime, PauseKind::young);
  std::optional<Reason> full_reason = request.reason;
  PromotionAttempt attempt = attempt_now();
  if (begins_with_young_step(request)) {
    full_reason = young_collection_is_unsafe();
    attempt.refused = full_reason.has_value();
  }
  if (!full_reason) {
    Pause pause(runtime, PauseKind::young, request.cause);
    YoungStep young = young_step(pause, request);
    young.collection->record.attempt = young.attempt;
    resize(false, {});
    end(*young.collection);
    full_reason = young.full_reason;
  }
  if (full_reason) {
    Pause pause(runtime, PauseKind::full, request.cause);
    const OldUsage before = old.usage();
    Collection full = old_step(pause, request, *full_reason);
    resize(true, before.capacity);
    const auto growth = static_cast<float>(excess(old.usage().used, before.used).count);
    old.promotion_average().sample({growth, /*refused=*/true});
    attempt.sample = growth;
    if (attempt.refused) full.record.attempt = attempt;
    end(full);
  }
  eden_was_left_in_use_ = !heap.eden.empty();
}

PromotionAttempt GenerationalPauses::attempt_now() const {
  return {.old_room = old.usage().available(), .young_used = heap.young_used()};
}

void GenerationalPauses::collect_together(const PauseRequest& request) {
  if (observer_ != nullptr) observer_->on_pause_begin(request);
  Pause pause(runtime, request.full ? PauseKind::full : PauseKind::young, request.cause);
  const Bytes old_capacity_before = old.usage().capacity;

  std::optional<YoungStep> young;
  if (begins_with_young_step(request)) young = young_step(pause, request);
  // The old step is what was asked for, unless a young step that was asked for has to call for it.
  const std::optional<Reason> full_reason =
      young && !request.full ? reason_for_old_step(request, *young, old_capacity_before) : request.reason;

  // The last collection's record stays open until the heap has been resized.
  std::optional<Collection> last = young ? std::move(young->collection) : std::nullopt;
  if (last) last->record.attempt = young->attempt;
  if (full_reason) {
    if (last) end(*last);
    last = old_step(pause, request, *full_reason);
    if (young && young->attempt.refused) last->record.attempt = young->attempt;
  }

  pause.report_sizes();
  resize(full_reason.has_value(), old_capacity_before);
  if (observer_ != nullptr) observer_->on_pause_end();
  if (last) end(*last);
}

GenerationalPauses::YoungStep GenerationalPauses::young_step(Pause& pause, const PauseRequest& request) {
  const TraceTime timer = runtime.time({young_.phase()});
  const OldUsage before = old.usage();
  YoungStep step{.attempt = attempt_now(), .full_reason = young_collection_is_unsafe()};
  step.attempt.refused = step.full_reason.has_value();
  if (!step.attempt.refused) {
    step.collection = pause.begin(
        CollectionKind::young, request.full && old.collects_young_too() ? Reason{rule::kBeforeFull} : request.reason);
    step.full_reason = run_scavenge(step.collection->record);
  }
  const bool failed = step.full_reason.has_value();
  young_failed_ = young_failed_ || (failed && !collects_apart());

  // Only the collections that allocation calls for are sampled. A refused one samples 0, which lowers the average but
  // not the deviation.
  if (request.allocation && !request.full && !(failed && collects_apart())) {
    step.attempt.sample = static_cast<float>(excess(old.usage().used, before.used).count);
    old.promotion_average().sample({*step.attempt.sample, step.attempt.refused});
    if (observer_ != nullptr) observer_->on_promotion_sampled();
  }
  runtime.listener.on_event(
      event::GenerationCollected{{step.attempt.young_used, heap.young_used(), heap.young_capacity()}});
  return step;
}

std::optional<Reason> GenerationalPauses::run_scavenge(CollectionRecord& record) {
  const std::size_t old_count = heap.old_objects.size();
  if (observer_ != nullptr) observer_->on_scavenge_begin();
  const std::optional<Bytes> failure = young_.scavenge(record, tenuring_threshold_);
  if (observer_ != nullptr) observer_->on_scavenge_end(std::span<const Oop>(heap.old_objects).subspan(old_count));
  const OldUsage after = old.usage();
  CopyVolumes& copies = record.copies;
  copies.old_buffer_waste = after.used - record.old_before - copies.promoted_aged - copies.promoted_overflowed;

  std::optional<Reason> full_reason;
  if (failure) {
    // No young collection can run until to-space is empty. Up to JDK 21 that is the space with the objects that stayed.
    if (!collects_apart()) std::swap(heap.from, heap.to);
    record.promotion_failure = *failure > after.available() ? PromotionFailure::no_room : PromotionFailure::no_block;
    full_reason = {rule::kPromotionFailed, {failure->count, after.free().count, old.largest_free_block().count}};
    runtime.listener.on_event(event::PromotionFailed{});
  }
  if (!full_reason || !young_.keeps_threshold_on_failure()) {
    const Bytes desired = desired_survivor_size(heap.to.capacity(), runtime.flags());
    const bool is_pinned = runtime.jdk().serial.reads_parallels_flags && runtime.flags().never_tenure;
    if (!is_pinned) tenuring_threshold_ = compute_tenuring_threshold(record.ages, desired, runtime.flags());
    runtime.listener.on_event(event::TenuringThresholdSet{desired, tenuring_threshold_, &record.ages});
  }
  return full_reason;
}

std::optional<Reason> GenerationalPauses::reason_for_old_step(const PauseRequest& request, const YoungStep& young,
                                                              Bytes old_capacity_before) const {
  if (request.allocation && *request.allocation > heap.eden.room()) {
    return young.full_reason.value_or(
        Reason{rule::kRequestUnsettled, {to_bytes(*request.allocation).count, heap.eden.free().count}});
  }
  return old.should_collect(old_capacity_before);
}

Collection GenerationalPauses::old_step(Pause& pause, const PauseRequest& request, const Reason& reason) {
  const TraceTime timer = runtime.time({old.phase()});
  Collection collection = pause.begin(CollectionKind::full, reason);
  CollectionRecord& record = collection.record;
  if (observer_ != nullptr) observer_->on_old_step_begin(record);
  record.largest_free_block = old.largest_free_block();
  old.collect({request.cause, request.soft, young_failed_, !young_collection_is_unsafe()}, record);
  const OldUsage after = old.usage();
  runtime.listener.on_event(event::GenerationCollected{{record.old_before, after.used, after.capacity}});
  return collection;
}

void GenerationalPauses::end(Collection& collection) {
  end_collection(collection, heap, tenuring_threshold_, old.promotion_average());
}

void GenerationalPauses::resize(bool collected_old, Bytes old_capacity_before) {
  if (collected_old) {
    runtime.update_heap_info_at_gc();
    old.resize(old_capacity_before);
  }
  resize_young(heap, old.usage().capacity, runtime.threads.count(), runtime.config);
  if (!collected_old || collects_apart()) return;
  young_failed_ = allocates_in_from_space_ = young_collection_is_unsafe() && !heap.eden.empty();
}

}  // namespace gcsim
