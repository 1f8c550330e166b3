#pragma once

#include "model/collectors/parallel/adaptive_size_policy.h"
#include "model/collectors/parallel/gc_costs.h"
#include "model/collectors/parallel/old_gen.h"
#include "model/collectors/parallel/overhead_limit.h"

namespace gcsim {

// Stands between Parallel's size policy and its heap: it times the collections, shows the policy what they left, and
// gives the spaces the sizes that the policy wants.
class AdaptiveResizer {
 public:
  // Lays out the young spaces.
  AdaptiveResizer(Runtime& runtime, GenerationalHeap& heap, PSOldGen& old);

  void begin_timing(CollectionKind kind);
  void end_timing(CollectionKind kind, GcCause cause);

  // These do nothing without UseAdaptiveSizePolicy.
  void resize_after_scavenge(GcCause cause, bool survivors_overflowed);
  void resize_after_full_collection(GcCause cause);

  PSAdaptiveSizePolicy policy;
  OverheadLimit overhead_limit;

 private:
  [[nodiscard]] bool learns_from(GcCause cause) const;
  [[nodiscard]] GcCosts costs() const { return gc_costs(minor_times_, major_times_, runtime_.clock, runtime_.flags()); }
  [[nodiscard]] HeapAfterCollection view_of_heap() const;
  void resize_young_spaces();
  void lay_out(const YoungLayout& layout);

  Runtime& runtime_;
  GenerationalHeap& heap_;
  PSOldGen& old_;
  Bytes young_committed_;
  CollectionTimes minor_times_;
  CollectionTimes major_times_;
};

}  // namespace gcsim
