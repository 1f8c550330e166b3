#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "model/collectors/cms/cms_stats.h"
#include "model/collectors/cms/cycle_marking.h"
#include "model/collectors/cms/sweeper.h"
#include "model/collectors/generational/generation_sizing.h"
#include "model/collectors/generational/old_generation.h"
#include "model/collectors/parnew/par_new.h"
#include "model/spaces/free_list/free_list_space.h"
#include "model/spaces/free_list/promotion_labs.h"
#include "model/time/timers.h"

namespace gcsim {

// The old generation of CMS: its room, its size, and the steps that reclaim it. The CMS thread takes those steps
// beside the program; `collect` does in a pause. Models ConcurrentMarkSweepGeneration, and CMSCollector's foreground.
class CmsGeneration final : public OldGeneration, public PromotionBuffers {
 public:
  explicit CmsGeneration(const JvmConfig& config);

  [[nodiscard]] std::string_view name() const override { return "CMS"; }
  [[nodiscard]] OldUsage usage() const override {
    return {to_bytes(space_.used()), to_bytes(space_.capacity()), max_capacity_};
  }
  [[nodiscard]] Bytes largest_free_block() const override { return to_bytes(space_.lists().largest_size()); }
  [[nodiscard]] GCStats& stats() override { return stats_; }
  [[nodiscard]] Picoseconds promotion_cost(const CostTable& costs) const override { return costs.promote_object_cms; }

  std::optional<Address> allocate(Runtime& runtime, Words size) override;
  std::optional<Address> grow_and_allocate(Runtime& runtime, Words size) override;
  std::optional<Address> promote(Runtime& runtime, Words size) override;
  std::optional<Address> promote_for(Runtime& runtime, unsigned worker, Words size) override;
  void retire_buffers() override { labs_.retire(space_); }

  [[nodiscard]] bool collects_young_too(const Flags& flags) const override {
    return flags.use_cms_compact_at_full_collection;
  }
  [[nodiscard]] std::optional<Reason> should_collect(Bytes /*capacity_before_pause*/) const override { return {}; }
  void collect(Runtime& runtime, const FullCollectionRequest& request, CollectionRecord& record) override;
  void resize(Runtime& runtime, Bytes capacity_before_pause) override;

  // At the start of each pause that may collect.
  void prepare_for_collection(const Runtime& runtime);
  // The workers that its pauses may use.
  void set_workers(unsigned workers) { workers_ = workers; }
  // What the program has allocated here since the last call.
  Bytes take_allocated() { return to_bytes(std::exchange(allocated_, {})); }
  [[nodiscard]] bool grew_for_allocation() const { return grew_for_allocation_; }

  // The steps of a cycle, in order. The marking has those between the first two pauses.
  void mark_initially(Runtime& runtime, std::vector<WorkerRecord>& workers);
  [[nodiscard]] CycleMarking& marking() { return marking_; }
  ReferenceRecord remark(Runtime& runtime, std::vector<WorkerRecord>& workers);
  std::optional<Stint> sweep_on(const CostTable& costs) { return sweeper_->sweep_on(space_, costs); }
  // Returns the sweeper, for its figures.
  Sweeper end_concurrent_sweep(Runtime& runtime);
  void grow_to_free_ratio(Runtime& runtime);

 private:
  std::optional<Address> promote_past_stock(Runtime& runtime, unsigned worker, Words block);
  bool ensure_header_block(std::size_t thread);
  void grow(Runtime& runtime, Bytes wanted, Bytes least_step);
  bool grow_for_worker(Runtime& runtime, Words size);
  [[nodiscard]] bool should_compact(const FullCollectionRequest& request, const Flags& flags) const;
  void compact(Runtime& runtime, SoftReferences soft, CollectionRecord& record);
  void mark_and_sweep(Runtime& runtime, SoftReferences soft, CollectionRecord& record);
  ReferenceRecord end_marking(Runtime& runtime, Executor& executor, SoftReferences soft);
  [[nodiscard]] SweepIntervals sweep_intervals(const VirtualClock& clock) const;
  Sweeper end_sweep(Runtime& runtime);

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
