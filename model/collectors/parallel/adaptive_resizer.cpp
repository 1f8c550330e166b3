#include "model/collectors/parallel/adaptive_resizer.h"

#include <utility>

namespace gcsim {

AdaptiveResizer::AdaptiveResizer(Runtime& runtime, GenerationalHeap& heap, PSOldGen& old)
    : policy(runtime.config),
      runtime_(runtime),
      heap_(heap),
      old_(old),
      minor_times_(runtime.flags()),
      major_times_(runtime.flags()) {
  lay_out(initial_young_layout(runtime.config.geometry));
}

// When the program asks for a collection says nothing of what sizes it needs.
bool AdaptiveResizer::learns_from(GcCause cause) const {
  return cause != GcCause::system_gc || runtime_.flags().use_adaptive_size_policy_with_system_gc;
}

void AdaptiveResizer::begin_timing(CollectionKind kind) {
  (kind == CollectionKind::young ? minor_times_ : major_times_).begin(runtime_.clock);
}

void AdaptiveResizer::end_timing(CollectionKind kind, GcCause cause) {
  if (kind == CollectionKind::young) {
    minor_times_.end(runtime_.clock, policy.desired_young().eden, learns_from(cause));
  } else {
    major_times_.end(runtime_.clock, policy.desired_promo(), learns_from(cause));
  }
}

void AdaptiveResizer::resize_after_scavenge(GcCause cause, bool survivors_overflowed) {
  const Flags& flags = runtime_.flags();
  if (!flags.use_adaptive_size_policy) return;
  Listener& listener = runtime_.listener;
  listener.on_event(event::ResizingBegan{uptime(runtime_.clock), runtime_.collections});
  if (const auto survivor =
          policy.compute_survivor_size_and_threshold(costs(), survivors_overflowed, old_.space.capacity())) {
    listener.on_event(*survivor);
  }
  listener.on_event(event::TenuringThresholdSet{policy.desired_young().survivor, policy.tenuring_threshold(), nullptr});
  if (flags.use_adaptive_generation_size_policy_at_minor_collection && learns_from(cause)) {
    listener.on_event(policy.compute_generation_sizes(costs(), view_of_heap(), CollectionKind::young));
  }
  resize_young_spaces();
  listener.on_event(event::ResizingEnded{runtime_.collections});
}

// Up to JDK 8, the eden that the policy asks for has to wait for the next scavenge.
void AdaptiveResizer::resize_after_full_collection(GcCause cause) {
  const Flags& flags = runtime_.flags();
  if (!flags.use_adaptive_size_policy) return;
  Listener& listener = runtime_.listener;
  listener.on_event(event::ResizingBegan{uptime(runtime_.clock), runtime_.collections});
  if (flags.use_adaptive_generation_size_policy_at_major_collection && learns_from(cause)) {
    const bool resizes_young = runtime_.jdk().parallel.full_collection_resizes_young;
    // Only from-space may hold objects while the spaces move.
    if (resizes_young && heap_.from.empty()) std::swap(heap_.from, heap_.to);
    const HeapAfterCollection heap = view_of_heap();
    const GenerationSizesDecision sizes = policy.compute_generation_sizes(costs(), heap, CollectionKind::full);
    listener.on_event(sizes);
    const bool at_limits = sizes.eden.unlimited > sizes.eden.limit && sizes.promo.unlimited > sizes.old_headroom;
    if (cause != GcCause::system_gc &&
        (at_limits || runtime_.jdk().parallel.overhead_check == OverheadCheck::after_each_full_collection)) {
      overhead_limit.judge_full_collection(costs().total(), policy.heap_is_nearly_full(heap), flags);
    }
    if (const Bytes wanted = policy.desired_old_capacity(heap.old.used); wanted != heap.old.capacity) {
      old_.resize(wanted);
      listener.on_event(event::OldResized{runtime_.collections, heap.old.capacity, old_.space.capacity()});
    }
    if (resizes_young) resize_young_spaces();
  }
  listener.on_event(event::ResizingEnded{runtime_.collections});
}

void AdaptiveResizer::resize_young_spaces() {
  const GenerationSizes& limits = runtime_.config.geometry.young;
  const YoungSizes wanted = policy.desired_young();
  const Space& upper = heap_.from.bottom > heap_.to.bottom ? heap_.from : heap_.to;
  const YoungLayout committed = commit_young(view_of_heap().young, wanted, upper.used(), limits);
  if (!heap_.eden.empty() || !heap_.to.empty()) return lay_out(committed);
  const YoungLayout placed = place_young_spaces(committed, wanted, heap_.from.used(), limits);
  lay_out(placed);
  if (committed.has(wanted)) return;
  runtime_.listener.on_event(event::SurvivorsResized{runtime_.collections, committed.from.size(), committed.to.size(),
                                                     placed.from.size(), placed.to.size()});
}

void AdaptiveResizer::lay_out(const YoungLayout& layout) {
  const auto at = [&](Bytes offset) { return heap_.young_bottom + to_words(offset); };
  heap_.eden.end = at(layout.eden);
  const auto place = [&](Space& space, YoungLayout::Extent extent) {
    space = {at(extent.start), at(extent.start + space.used()), at(extent.end)};
  };
  place(heap_.from, layout.from);
  place(heap_.to, layout.to);
  young_committed_ = layout.committed;
}

HeapAfterCollection AdaptiveResizer::view_of_heap() const {
  const auto extent = [&](const Space& space) {
    return YoungLayout::Extent{to_bytes(space.bottom - heap_.young_bottom), to_bytes(space.end - heap_.young_bottom)};
  };
  return {.young = {heap_.eden.capacity(), extent(heap_.from), extent(heap_.to), young_committed_},
          .eden_used = heap_.eden.used(),
          .from_used = heap_.from.used(),
          .old = {old_.space.used(), old_.space.capacity()}};
}

}  // namespace gcsim
