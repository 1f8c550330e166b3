#include "model/tracing/pause.h"

#include <utility>

#include "model/tracing/verifier.h"

namespace gcsim {
namespace {

TlabRecord retire_tlabs(Runtime& runtime) {
  TlabRecord record = runtime.threads.retire_tlabs(runtime.heap->eden_usage());
  runtime.listener.on_event(event::TlabsRetired{&record});
  return record;
}

// A collection that follows the promoting one before the program has run would find nothing, and leaves it to the next.
Bytes take_died_after_promotion(Runtime& runtime) {
  const Bytes died = take_unreachable(runtime.just_promoted, runtime);
  if (runtime.objects.allocated_count() > runtime.allocated_when_promoted) runtime.just_promoted.clear();
  return died;
}

}  // namespace

Safepoint::Safepoint(Runtime& runtime, PauseKind kind)
    : runtime_(runtime),
      is_outermost_(!std::exchange(runtime.at_safepoint, true)),
      record_{.kind = kind, .start = uptime(runtime.clock)},
      cpu_before_(runtime.clock.collector_cpu()),
      full_collections_before_(runtime.full_collections) {
  timer_.start(runtime.clock);
}

Safepoint::~Safepoint() {
  if (!is_outermost_) return;
  runtime_.at_safepoint = false;
  timer_.stop(runtime_.clock);
  if (runtime_.full_collections != full_collections_before_) record_.kind = PauseKind::full;
  record_.length = timer_.elapsed();
  record_.cpu = runtime_.clock.collector_cpu() - cpu_before_;
  runtime_.listener.on_pause(record_);
}

Collection::Collection(Runtime& runtime, CollectionKind kind, GcCause cause, const Reason& reason)
    : record{.gc = ++runtime.collections,
             .kind = kind,
             .cause = cause,
             .reason = reason,
             .start = uptime(runtime.clock)},
      runtime_(&runtime),
      cpu_before_(runtime.clock.collector_cpu()) {
  const HeapUsage heap = runtime.heap->usage();
  record.eden_before = heap.eden.used;
  record.survivor_before = heap.survivor.used;
  record.old_before = heap.old.used;
  record.pretenured = runtime.pretenured - std::exchange(runtime.pretenured_before_collection, runtime.pretenured);
  record.finalizer_backlog = runtime.references.finalizer_queue.size();
  if (runtime.config.measure_dead_promotions) record.died_after_promotion = take_died_after_promotion(runtime);
  if (kind == CollectionKind::full) ++runtime.full_collections;
  timer_.start(runtime.clock);
  if (runtime.flags().verify_before_gc) verify_heap(runtime);
}

void Collection::end(unsigned tenuring_threshold, const GCStats* promotion) {
  Runtime& runtime = *runtime_;
  if (runtime.flags().verify_after_gc) verify_heap(runtime);
  timer_.stop(runtime.clock);
  record.pause = timer_.elapsed();
  record.cpu = runtime.clock.collector_cpu() - cpu_before_;
  runtime.last_collection_end = runtime.clock.now();
  runtime.classes_at_last_collection = runtime.classes;

  const HeapUsage heap = runtime.heap->usage();
  record.eden_after = heap.eden.used;
  record.survivor_after = heap.survivor.used;
  record.old_after = heap.old.used;
  record.eden_capacity = runtime.heap->eden_usage().capacity;
  record.survivor_capacity = heap.survivor.capacity;
  record.old_capacity = heap.old.capacity;
  record.old_available = heap.old.available();
  record.heap = {record.eden_before + record.survivor_before + record.old_before, heap.whole().used,
                 heap.whole().capacity};

  record.tenuring_threshold = tenuring_threshold;
  record.average_known = promotion != nullptr;
  if (promotion != nullptr) {
    record.avg_promoted = promotion->average_promoted_in_bytes();
    record.promoted_deviation = promotion->deviation_in_bytes();
    record.padded_avg_promoted = promotion->padded_average_promoted_in_bytes();
  }
  runtime.listener.on_collection(record);
}

Pause::Pause(Runtime& runtime, PauseKind kind, GcCause cause)
    : runtime_(runtime),
      kind_(kind),
      cause_(cause),
      before_(runtime.heap->usage()),
      safepoint_(runtime, kind),
      tlabs_(collects() ? retire_tlabs(runtime) : TlabRecord{}),
      cpu_timer_(runtime.clock, runtime.listener),
      timer_(runtime.time({kind == PauseKind::full ? GcPhase::full_pause : GcPhase::pause, cause})) {
  if (!collects() && runtime.flags().verify_before_gc) verify_heap(runtime);
}

Pause::~Pause() {
  if (!has_reported_sizes_) report_sizes();
  if (collects()) runtime_.threads.resize_tlabs(runtime_.heap->eden_usage().capacity);
}

Collection Pause::begin(CollectionKind kind, const Reason& reason) {
  if (kind == CollectionKind::full) kind_ = PauseKind::full;
  Collection collection(runtime_, kind, cause_, reason);
  collection.record.tlabs = std::exchange(tlabs_, {});
  return collection;
}

void Pause::report_sizes() {
  has_reported_sizes_ = true;
  const HeapUsage after = runtime_.heap->usage();
  runtime_.listener.on_event(
      event::PauseSizes{kind_,
                        {before_.young().used, after.young().used, after.young().capacity},
                        {before_.old.used, after.old.used, after.old.capacity},
                        {before_.eden.capacity, before_.survivor.capacity, before_.old.capacity}});
}

}  // namespace gcsim
