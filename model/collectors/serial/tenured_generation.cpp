#include "model/collectors/serial/tenured_generation.h"

#include "model/collectors/generational/mark_compact.h"
#include "model/collectors/generational/promotion_rules.h"
#include "model/config/estimator_flags.h"
#include "model/references/guards.h"

namespace gcsim {

TenuredGeneration::TenuredGeneration(Runtime& runtime, GenerationalHeap& heap)
    : runtime_(runtime),
      heap_(heap),
      space_(Space::of({}, to_words(runtime.config.geometry.old.initial))),
      stats_(estimator_settings(runtime.flags(), runtime.config.collector->promotion_weight)),
      references_(runtime, {.span = Span::old}) {}

void TenuredGeneration::grow_for(Words size) {
  set_capacity(space_.capacity() + old_growth_for(to_bytes(size), runtime_.flags().min_heap_delta_bytes, usage()));
}

std::optional<Reason> TenuredGeneration::should_collect(Bytes capacity_before_pause) const {
  return full_after_young_step(space_.free(), capacity_before_pause, space_.capacity());
}

void TenuredGeneration::collect(const FullCollectionRequest& request, CollectionRecord& record) {
  // Collecting this generation collects the young one too.
  const ReferenceProcessorSpanMutator whole_heap(references_, Span::heap);
  const bool last_ditch = request.soft == SoftReferences::clear_all;
  const Words allowance =
      dead_wood_allowance(space_.capacity(), runtime_.full_collections, last_ditch, runtime_.flags());
  mark_compact(runtime_, heap_, references_, request.soft, space_, {runtime_.jdk().marking.serial, allowance}, record);
}

void TenuredGeneration::resize(Bytes capacity_before_pause) {
  set_capacity(sizing_.new_capacity(usage(), capacity_before_pause, runtime_.config));
}

void TenuredGeneration::set_capacity(Bytes capacity) {
  space_.end = to_words(capacity);
  heap_.cards.cover(capacity);
}

}  // namespace gcsim
