#pragma once

#include <array>
#include <vector>

#include "model/collectors/generational/generational_heap.h"
#include "model/events/records.h"
#include "model/references/reference_processor.h"
#include "model/runtime/runtime.h"
#include "model/tracing/marks.h"

namespace gcsim {

struct CompactionRules {
  MarkingOrder marking;
  // How much dead space may stay at the old generation's bottom, to spare moving what lies above it.
  Words dead_wood_allowance{};
  // No object in the old generation is smaller than this, and no gap left at its end.
  Words old_granule{1};
  // PSMarkSweep also leaves dead wood in eden, from-space and to-space, if all below it there has stayed in place.
  std::array<Words, 3> young_dead_wood_allowances{};
  bool old_adjoins_eden = false;  // As Parallel's does once it has grown to its limit.
};

// The full collection of one thread: marks, processes references, and slides all that lives towards the bottom of
// `old`, and into the young spaces what does not fit. Models GenMarkSweep and PSMarkSweep.
void mark_compact(Runtime& runtime, GenerationalHeap& heap, ReferenceProcessor& references, SoftReferences soft,
                  Space& old, CompactionRules rules, CollectionRecord& record);

// The allowance of the `count`th full collection, from 1. Every few leave nothing, so that dead wood cannot pile up,
// and so does the last before an OutOfMemoryError.
constexpr Words dead_wood_allowance(Bytes old_capacity, std::uint64_t count, bool last_ditch, const Flags& flags) {
  if (last_ditch || count % flags.mark_sweep_always_compact_count == 0) return {};
  return to_words(old_capacity * flags.mark_sweep_dead_ratio / 100);
}

// The marked objects of each young space, lowest first.
struct YoungSurvivors {
  std::vector<PlacedObject> eden;
  std::vector<PlacedObject> from;
  std::vector<PlacedObject> to;
};

// Any compaction's first step, once marking is over. It also leaves in `GenerationalHeap::old_objects` only the marked,
// lowest first, and records the survivors' size.
YoungSurvivors gather_survivors(GenerationalHeap& heap, const Marks& marks, CollectionRecord& record);

}  // namespace gcsim
