#pragma once

#include <utility>
#include <vector>

#include "model/collectors/generational/generational_heap.h"
#include "model/time/executor.h"
#include "model/tracing/evacuation.h"

namespace gcsim {

// An evacuation whose collection set is the young generation. It begins by taking the heap's remembered set.
class Scavenge : public Evacuation {
 public:
  Scavenge(Runtime& jvm, GenerationalHeap& generations, CollectionRecord& collection, Picoseconds promotion_cost)
      : Evacuation(jvm, collection, generations.old_objects, promotion_cost, generations.young_bottom),
        heap(generations),
        remembered(heap.take_remembered_set()),
        work_began_(jvm.clock.now()) {
    heap.note_touched_pages();
  }

  // Ends the evacuation. If all was copied, it empties eden and from-space and swaps the survivor spaces.
  void finish_and_flip() {
    heap.pay_for_touched_pages(to_words(heap.usage().old.used), record.workers);
    lose_to_cold_start(work_began_, threads_in(record.workers));
    record.copies.survivor_buffer_waste = heap.to.used() - record.copies.copied;
    record.young_live = {live_newborn_bytes(), live_bytes() - live_newborn_bytes()};
    finish();
    // Forwarding pointers are then left among eden's objects, and one thread looks at each.
    if (failed()) return runtime.clock.run_collector(costs.walk_object * heap.objects_to_walk_in_eden());
    heap.forget_dead_in_eden();
    heap.eden.clear();
    heap.from.clear();
    std::swap(heap.from, heap.to);
  }

  GenerationalHeap& heap;
  // The old objects that may point into the young generation, lowest first.
  const std::vector<PlacedObject> remembered;

 private:
  Duration work_began_;
};

}  // namespace gcsim
