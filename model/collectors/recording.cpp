#include "model/collectors/recording.h"

#include <utility>

#include "model/heap/verifier.h"

namespace gcsim {

Collection::Collection(Runtime& runtime, CollectionKind kind, GcCause cause, Reason reason, OldUsage old)
    : record{.gc = ++runtime.collections,
             .kind = kind,
             .cause = cause,
             .reason = reason,
             .start = uptime(runtime.clock),
             .eden_before = runtime.heap.eden.used(),
             .survivor_before = runtime.heap.from.used(),
             .old_before = old.used,
             .pretenured = std::exchange(runtime.pretenured_since_collection, {})},
      cpu_before_(runtime.clock.collector_cpu()) {
  timer_.start(runtime.clock);
  if (runtime.flags().verify_before_gc) verify_heap(runtime.heap, runtime.references, old);
}

void Collection::end(Runtime& runtime, OldUsage old, unsigned tenuring_threshold, const GCStats& promotion) {
  const Heap& heap = runtime.heap;
  if (runtime.flags().verify_after_gc) verify_heap(heap, runtime.references, old);
  timer_.stop(runtime.clock);
  record.pause = timer_.elapsed();
  record.cpu = runtime.clock.collector_cpu() - cpu_before_;
  record.eden_after = heap.eden.used();
  record.survivor_after = heap.from.used();
  record.old_after = old.used;
  record.eden_capacity = heap.eden.capacity();
  record.survivor_capacity = heap.from.capacity();
  record.old_capacity = old.capacity;
  record.old_available = old.available();
  record.tenuring_threshold = tenuring_threshold;
  record.avg_promoted = promotion.average_promoted_in_bytes();
  record.promoted_deviation = promotion.deviation_in_bytes();
  record.padded_avg_promoted = promotion.padded_average_promoted_in_bytes();
  runtime.log().on_collection(record);
}

Pause::Pause(Runtime& runtime, PauseKind kind)
    : runtime_(runtime), record_{.kind = kind, .start = uptime(runtime.clock)} {
  timer_.start(runtime.clock);
}

Pause::~Pause() {
  timer_.stop(runtime_.clock);
  record_.length = timer_.elapsed();
  runtime_.log().on_pause(record_);
}

TlabRecord retire_tlabs(Runtime& runtime) {
  TlabRecord record = runtime.threads.retire_tlabs(runtime.heap.eden, runtime.config.jdk);
  runtime.log().on_note(note::Tlabs{&record});
  return record;
}

void update_heap_info_at_gc(Runtime& runtime, OldUsage old) {
  runtime.references.used_at_last_gc = runtime.heap.young_used() + old.used;
}

}  // namespace gcsim
