#pragma once

#include <utility>

#include "model/collectors/g1/g1_heap.h"
#include "model/time/worker_count.h"
#include "model/tracing/pause.h"

namespace gcsim {

// The frame of a young, mixed or full pause of G1. `collect(record)` does the work, and returns the tenuring threshold.
template <class Collect>
void run_pause(G1Heap& heap, CollectionKind kind, GcCause cause, const Reason& reason, Collect collect) {
  Runtime& runtime = heap.runtime;
  heap.workers = active_workers(runtime.config, heap.workers,
                                kind == CollectionKind::full ? 0 : runtime.threads.count(), heap.regions.capacity());
  const std::uint64_t first_target = heap.young_target;
  {
    Pause pause(runtime, pause_kind_of(kind), cause);
    Collection collection = pause.begin(kind, reason);
    RegionalRecord& regional = collection.record.regional.emplace();
    regional.region_size = heap.regions.region_size();
    regional.workers = heap.workers;
    regional.before = heap.regions.counts();
    regional.humongous_allocations =
        heap.humongous_allocations - std::exchange(heap.humongous_allocations_at_pause, heap.humongous_allocations);
    const unsigned tenuring_threshold = collect(collection.record);
    regional.after = heap.regions.counts();
    regional.regions = heap.regions.in_use();
    collection.end(tenuring_threshold, /*promotion=*/nullptr);
    if (!heap.rules.resizes_tlabs_by_new_target) heap.target_for_tlabs = first_target;
  }
  heap.target_for_tlabs.reset();
}

}  // namespace gcsim
