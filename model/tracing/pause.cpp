#include "model/tracing/pause.h"

#include <span>
#include <utility>
#include <vector>

#include "model/tracing/verifier.h"

namespace gcsim {
namespace {

// A collection marks through the soft references that it keeps, so it cannot tell their share itself.
Bytes softly_reachable_bytes(const ObjectStore& objects, const ReferenceState& references) {
  std::vector<bool> reached(objects.dense_count());
  std::vector<Ref> soft_referents;
  const auto reach_from = [&](std::vector<Ref> waiting, std::vector<Ref>* put_off) {
    Words size;
    while (!waiting.empty()) {
      const Ref ref = waiting.back();
      waiting.pop_back();
      if (ref == Ref::null || reached[objects.dense_index(ref)]) continue;
      reached[objects.dense_index(ref)] = true;
      const Object& object = objects[ref];
      size += object.size();
      const std::span<const Ref> strong = objects.pointers(ref).subspan(object.is_reference ? kNextPending : 0);
      waiting.insert(waiting.end(), strong.begin(), strong.end());
      if (object.is_reference && object.kind() == ReferenceKind::soft) {
        (put_off != nullptr ? *put_off : waiting).push_back(object.referent());
      }
    }
    return to_bytes(size);
  };
  std::vector<Ref> roots = objects.held();
  roots.insert(roots.end(), {references.newest_pending, references.newest_finalizer});
  reach_from(std::move(roots), &soft_referents);
  return reach_from(std::move(soft_referents), nullptr);
}

}  // namespace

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
  record.heap = {record.eden_before + record.survivor_before + record.old_before, heap.young_used() + old.used,
                 heap.young_capacity() + old.capacity};
  record.tenuring_threshold = tenuring_threshold;
  record.avg_promoted = promotion.average_promoted_in_bytes();
  record.promoted_deviation = promotion.deviation_in_bytes();
  record.padded_avg_promoted = promotion.padded_average_promoted_in_bytes();
  runtime.log().on_collection(record);
}

Pause::Pause(Runtime& runtime, PauseKind kind)
    : runtime_(runtime),
      record_{.kind = kind, .start = uptime(runtime.clock)},
      cpu_before_(runtime.clock.collector_cpu()) {
  timer_.start(runtime.clock);
}

Pause::~Pause() {
  timer_.stop(runtime_.clock);
  record_.length = timer_.elapsed();
  record_.cpu = runtime_.clock.collector_cpu() - cpu_before_;
  runtime_.log().on_pause(record_);
}

TlabRecord retire_tlabs(Runtime& runtime) {
  TlabRecord record = runtime.threads.retire_tlabs(runtime.heap.eden, runtime.config.jdk);
  runtime.log().on_note(note::Tlabs{&record});
  return record;
}

void record_compaction(const Runtime& runtime, bool has_soft_references, CollectionRecord& record) {
  record.compacted = true;
  record.softly_reachable =
      has_soft_references ? softly_reachable_bytes(runtime.heap.objects, runtime.references) : Bytes{};
}

void update_heap_info_at_gc(Runtime& runtime, OldUsage old) {
  runtime.references.used_at_last_gc = runtime.heap.young_used() + old.used;
}

}  // namespace gcsim
