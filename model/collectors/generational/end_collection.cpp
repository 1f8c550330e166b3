#include "model/collectors/generational/end_collection.h"

#include "model/stats/collection_outcome.h"

namespace gcsim {

void end_collection(Collection& collection, const GenerationalHeap& heap, unsigned tenuring_threshold,
                    GCStats& promotion) {
  const CollectionRecord& record = collection.record;
  Bytes due;
  for (unsigned age = tenuring_threshold; age <= kMaxAge; ++age) due += record.ages[age];
  const OldUsage old = heap.usage().old;
  promotion.observe({.full = record.kind == CollectionKind::full,
                     .failed = record.promotion_failed(),
                     .eden_before = record.eden_before,
                     .survivors_before = record.survivor_before,
                     .live = record.young_live,
                     .copies = record.copies,
                     .old_before = record.old_before,
                     .old_after = old.used,
                     .old_available = old.available(),
                     .next = {.eden_capacity = heap.eden.capacity(),
                              .eden_used = heap.eden.used(),
                              .survivors = heap.from.used(),
                              .due_survivors = due,
                              .to_capacity = heap.to.capacity(),
                              .tenures_at_once = tenuring_threshold == 0}});
  collection.end(tenuring_threshold, &promotion);
}

}  // namespace gcsim
