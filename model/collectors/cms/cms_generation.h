#pragma once

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "model/collectors/cms/cms_stats.h"
#include "model/collectors/cms/cycle_marking.h"
#include "model/collectors/cms/sweeper.h"
#include "model/collectors/generational/generations.h"
#include "model/collectors/generational/resizing.h"
#include "model/collectors/parnew/par_new.h"
#include "model/spaces/free_list/free_list_space.h"
#include "model/spaces/free_list/promotion_labs.h"
#include "model/time/timers.h"

namespace gcsim {

// The old generation of CMS: its room, its size, and the steps that reclaim it. The CMS thread takes those steps
// beside the mutators; `collect` does in a pause. Models ConcurrentMarkSweepGeneration, and CMSCollector's foreground.
class CmsGeneration final : public OldGeneration, public PromotionBuffers {
 public:
  CmsGeneration(Runtime& runtime, CmsHeap& heap);

  [[nodiscard]] GcPhase phase() const override { return GcPhase::cms; }
  [[nodiscard]] OldUsage usage() const override {
    return {to_bytes(space_.used()), to_bytes(space_.capacity()), max_capacity_};
  }
  [[nodiscard]] Bytes largest_free_block() const override { return to_bytes(space_.lists().largest_size()); }
  [[nodiscard]] GCStats& promotion_average() override { return stats_; }
  [[nodiscard]] Picoseconds promotion_cost() const override { return runtime_.costs().promote_object_cms; }

  std::optional<Address> allocate(Words size) override;
  std::optional<Address> grow_and_allocate(Words size) override;
  std::optional<Address> promote(Words size) override;
  std::optional<Address> promote_for(unsigned worker, Words size) override;
  [[nodiscard]] bool gives_up_on_failure() const override {
    return runtime_.jdk().cms.par_new_stops_promoting_on_failure;
  }
  void retire_buffers() override { labs_.retire(space_); }

  [[nodiscard]] bool collects_young_too() const override { return runtime_.flags().use_cms_compact_at_full_collection; }
  [[nodiscard]] std::optional<Reason> should_collect(Bytes /*capacity_before_pause*/) const override { return {}; }
  void collect(const FullCollectionRequest& request, CollectionRecord& record) override;
  void resize(Bytes capacity_before_pause) override;

  // At the start of each pause that may collect.
  void prepare_for_collection();
  // The workers that its pauses may use.
  void set_workers(unsigned workers) { workers_ = workers; }
  // What mutators have allocated here since the last call.
  Bytes take_allocated() { return to_bytes(std::exchange(allocated_, {})); }
  [[nodiscard]] bool grew_for_allocation() const { return grew_for_allocation_; }

  // The steps of a cycle, in order. The marking has those between the first two pauses.
  void mark_initially(std::vector<WorkerRecord>& workers);
  [[nodiscard]] CycleMarking& marking() { return marking_; }
  ReferenceRecord remark(std::vector<WorkerRecord>& workers);
  std::optional<TimeSlice> sweep_on() { return sweeper_->sweep_on(space_, runtime_.costs()); }
  // Returns the sweeper, for its figures.
  Sweeper end_concurrent_sweep();
  void grow_to_free_ratio();

 private:
  std::optional<Address> promote_past_stock(unsigned worker, Words block);
  bool ensure_header_block(std::size_t thread);
  void grow(Bytes wanted, Bytes least_step);
  bool grow_for_worker(Words size);
  [[nodiscard]] bool should_compact(const FullCollectionRequest& request, const Flags& flags) const;
  void compact(SoftReferences soft, CollectionRecord& record);
  void mark_and_sweep(SoftReferences soft, CollectionRecord& record);
  ReferenceRecord end_marking(Executor& executor, SoftReferences soft);
  [[nodiscard]] SweepIntervals sweep_intervals() const;
  Sweeper end_sweep();

  Runtime& runtime_;
  CmsHeap& heap_;
  FreeListSpace space_;
  Bytes max_capacity_;
  CMSGCStats stats_;
  OldSizing sizing_;
  PromotionLabs labs_;
  std::vector<bool> has_header_block_;  // For each worker, and last for the thread that collects alone.
  unsigned workers_ = 0;
  Words allocated_;
  bool grew_for_allocation_ = false;

  CycleMarking marking_;
  Address sweep_limit_;
  std::optional<Sweeper> sweeper_;
  TimeStamp last_sweep_;  // Its end, or that of a compaction.
  AdaptivePaddedAverage sweep_interval_;
  std::uint64_t collections_since_cycle_ = 0;

  // What has happened in the pause that is under way.
  bool swept_ = false;
  bool compacted_ = false;
  bool young_had_failed_ = false;
};

}  // namespace gcsim
