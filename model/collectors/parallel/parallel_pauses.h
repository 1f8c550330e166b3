#pragma once

#include <optional>

#include "model/collectors/parallel/adaptive_resizer.h"
#include "model/collectors/parallel/parallel_compact.h"
#include "model/references/reference_processor.h"

namespace gcsim {

// What a scavenge and a full collection of Parallel consist of. Each is a pause of its own, though several may share a
// safepoint. Models invoke_no_policy of PSScavenge, PSParallelCompact and PSMarkSweep.
class ParallelPauses {
 public:
  ParallelPauses(Runtime& runtime, GenerationalHeap& heap, PSOldGen& old, AdaptiveResizer& resizer);

  // Returns the reason for a full collection, if the scavenge was skipped or failed.
  std::optional<Reason> scavenge(GcCause cause, const Reason& reason);
  void collect_fully(GcCause cause, const Reason& reason);

 private:
  void compact(SoftReferences soft, CollectionRecord& record);
  unsigned choose_workers();

  Runtime& runtime_;
  GenerationalHeap& heap_;
  PSOldGen& old_;
  AdaptiveResizer& resizer_;
  ReferenceProcessor young_references_;
  ReferenceProcessor full_references_;
  PSParallelCompact parallel_old_;
  unsigned workers_;
  std::optional<PromotionAttempt> skipped_attempt_;  // For the record of the full collection that follows.
};

}  // namespace gcsim
