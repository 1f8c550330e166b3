#include "model/collectors/serial/tenured_generation.h"

#include "model/collectors/generational/mark_compact.h"
#include "model/collectors/generational/promotion_rules.h"
#include "model/config/estimator_flags.h"
#include "model/references/guards.h"

namespace gcsim {

TenuredGeneration::TenuredGeneration(const JvmConfig& config)
    : space_(Space::of({}, to_words(config.geometry.old.initial))),
      max_capacity_(config.geometry.old.max),
      stats_(estimator_settings(config.flags, &Flags::adaptive_size_policy_weight)) {}

void TenuredGeneration::grow_for(Runtime& runtime, Words size) {
  const Bytes growth = old_growth_for(to_bytes(size), runtime.flags().min_heap_delta_bytes, usage());
  set_capacity(runtime.heap, space_.capacity() + growth);
}

std::optional<Reason> TenuredGeneration::should_collect(Bytes capacity_before_pause) const {
  return full_after_young_step(space_.free(), capacity_before_pause, space_.capacity());
}

void TenuredGeneration::collect(Runtime& runtime, const FullCollectionRequest& request, CollectionRecord& record) {
  // Collecting this generation collects the young one too.
  const ReferenceProcessorSpanMutator whole_heap(references_, Span::heap);
  const bool last_ditch = request.soft == SoftReferences::clear_all;
  const Words allowance = dead_wood_allowance(space_.capacity(), ++collections_, last_ditch, runtime.flags());
  mark_compact(runtime, references_, request.soft, space_, {allowance}, record);
}

void TenuredGeneration::resize(Runtime& runtime, Bytes capacity_before_pause) {
  set_capacity(runtime.heap, sizing_.new_capacity(usage(), capacity_before_pause, runtime.config));
}

void TenuredGeneration::set_capacity(Heap& heap, Bytes capacity) {
  space_.end = to_words(capacity);
  heap.cards.cover(capacity);
}

}  // namespace gcsim
