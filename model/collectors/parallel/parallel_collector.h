#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "model/collectors/collector.h"
#include "model/collectors/parallel/adaptive_size_policy.h"
#include "model/collectors/parallel/gc_costs.h"
#include "model/collectors/parallel/old_gen.h"
#include "model/collectors/parallel/overhead_limit.h"
#include "model/collectors/parallel/parallel_compact.h"
#include "model/references/reference_processor.h"
#include "model/tracing/pause.h"

namespace gcsim {

// Parallel Scavenge over Parallel Old, or over the serial mark-compact: when to collect what, and resizing afterwards.
// Models ParallelScavengeHeap.
class ParallelCollector final : public Collector {
 public:
  static const CollectorDescriptor kDescriptor;

  explicit ParallelCollector(const JvmConfig& config);
  [[nodiscard]] std::unique_ptr<Collector> clone() const override { return std::make_unique<ParallelCollector>(*this); }

  void start(Runtime& runtime) override;
  std::optional<Placement> allocate(Runtime& runtime, Words size) override;
  void system_gc(Runtime& runtime) override;
  void finish(Runtime& /*runtime*/, RunRecord& run) override { run.overhead_limit_exceeded = gave_up_; }

 private:
  std::optional<Placement> try_old(Runtime& runtime, Words size);
  bool should_try_old_first(const Heap& heap, Words size);
  std::optional<Placement> collect_and_allocate(Runtime& runtime, Words size);

  // Returns the reason for a full collection, if the scavenge was skipped or failed.
  std::optional<Reason> scavenge(Runtime& runtime, GcCause cause, Reason reason);
  void scavenge_and_collect_fully(Runtime& runtime, GcCause cause, Reason reason);
  void collect_fully(Runtime& runtime, GcCause cause, Reason reason);
  void compact(Runtime& runtime, SoftReferences soft, CollectionRecord& record);
  unsigned choose_workers(const Runtime& runtime);
  void end(Runtime& runtime, Collection& collection);

  void adapt_after_scavenge(Runtime& runtime, GcCause cause, bool overflow);
  void adapt_after_full(Runtime& runtime, GcCause cause);
  void resize_young(Runtime& runtime);
  [[nodiscard]] HeapAfterCollection view_of(const Heap& heap) const;

  PSOldGen old_;
  Bytes young_committed_;
  ReferenceProcessor young_references_;
  ReferenceProcessor full_references_;
  PSParallelCompact parallel_old_;
  std::uint64_t full_collections_ = 0;
  unsigned workers_;

  PSAdaptiveSizePolicy policy_;
  CollectionTimes minor_times_;
  CollectionTimes major_times_;
  OverheadLimit overhead_limit_;
  bool gave_up_ = false;

  std::optional<PromotionAttempt> skipped_attempt_;  // For the record of the full collection that follows.
  // After a full collection that left no room in eden, so many objects go straight to the old generation instead of
  // each causing another. HotSpot calls that a death march.
  std::optional<unsigned> direct_allocations_left_;
};

}  // namespace gcsim
