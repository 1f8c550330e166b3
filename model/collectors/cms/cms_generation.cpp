#include "model/collectors/cms/cms_generation.h"

#include <algorithm>
#include <utility>

#include "model/collectors/generational/mark_compact.h"
#include "model/references/guards.h"
#include "model/tracing/pause.h"
#include "model/tracing/verifier.h"

namespace gcsim {
namespace {

// Promotion links objects through their headers, and each thread saves the real ones in a block of its own. That stays
// used until a compaction. Models PromotionInfo's spool block.
constexpr Words kHeaderBlockSize{262};
constexpr Bytes kClassField{8};

}  // namespace

CmsGeneration::CmsGeneration(const JvmConfig& config)
    : space_(config.flags, to_words(config.geometry.old.initial)),
      max_capacity_(config.geometry.old.max),
      stats_(config.flags),
      labs_(config.flags, config.flags.parallel_gc_threads),
      has_header_block_(config.flags.parallel_gc_threads + 1),
      marking_(config.flags),
      sweep_interval_(config.flags.cms_sweep_weight, config.flags.cms_sweep_padding) {}

std::optional<Address> CmsGeneration::allocate(Runtime& runtime, Words size) {
  if (sweeper_) sweeper_->yield(space_);
  const std::optional<Address> address = space_.allocate(block_size_for(size));
  if (!address) return std::nullopt;
  allocated_ += block_size_for(size);
  // Where classes are heap objects, CMS puts the store of a new object's class through the write barrier.
  if (runtime.config.jdk.has_permanent_generation())
    runtime.heap.cards.dirty(card_of(to_bytes(*address) + kClassField));
  return address;
}

std::optional<Address> CmsGeneration::grow_and_allocate(Runtime& runtime, Words size) {
  grow(runtime, to_bytes(size), runtime.flags().min_heap_delta_bytes);
  grew_for_allocation_ = true;
  return allocate(runtime, size);
}

std::optional<Address> CmsGeneration::promote(Runtime& runtime, Words size) {
  const auto attempt = [&] {
    return ensure_header_block(has_header_block_.size() - 1) ? space_.allocate(block_size_for(size)) : std::nullopt;
  };
  if (const std::optional<Address> address = attempt()) return address;
  grow(runtime, to_bytes(size + kHeaderBlockSize + 2 * kMinChunkSize), runtime.flags().min_heap_delta_bytes);
  return attempt();
}

std::optional<Address> CmsGeneration::promote_for(Runtime& runtime, unsigned worker, Words size) {
  const Words block = block_size_for(size);
  if (labs_.has_in_stock(worker, block)) return labs_.take_from_stock(worker, block);
  return promote_past_stock(runtime, worker, block);
}

[[gnu::noinline]] std::optional<Address> CmsGeneration::promote_past_stock(Runtime& runtime, unsigned worker,
                                                                           Words block) {
  while (!ensure_header_block(worker)) {
    if (!grow_for_worker(runtime, kHeaderBlockSize)) return std::nullopt;
  }
  do {
    if (const std::optional<Address> address = labs_.allocate(space_, worker, block)) return address;
  } while (grow_for_worker(runtime, block));
  return std::nullopt;
}

bool CmsGeneration::ensure_header_block(std::size_t thread) {
  if (!has_header_block_[thread]) has_header_block_[thread] = space_.allocate_scratch(kHeaderBlockSize).has_value();
  return has_header_block_[thread];
}

bool CmsGeneration::grow_for_worker(Runtime& runtime, Words size) {
  if (to_bytes(space_.capacity() + size) > max_capacity_) return false;
  grow(runtime, to_bytes(size), runtime.flags().min_heap_delta_bytes);
  return true;
}

void CmsGeneration::grow(Runtime& runtime, Bytes wanted, Bytes least_step) {
  space_.grow(to_words(old_growth_for(wanted, least_step, usage())));
  runtime.heap.cards.cover(usage().capacity);
  grew_for_allocation_ = false;
}

// Models compute_new_size_free_list, which never shrinks.
void CmsGeneration::grow_to_free_ratio(Runtime& runtime) {
  const OldUsage old = usage();
  const Flags& flags = runtime.flags();
  const double free_share = static_cast<double>(old.free().count) / static_cast<double>(old.capacity.count);
  if (free_share >= flags.min_heap_free_ratio / 100.0) return;
  const Bytes lack = excess(capacity_leaving(flags.min_heap_free_ratio, old.used, {}), old.capacity);
  grow(runtime, std::max(lack, flags.min_heap_delta_bytes), {});
}

void CmsGeneration::resize(Runtime& runtime, Bytes capacity_before_pause) {
  const OldUsage old = usage();
  if (young_had_failed_) return grow(runtime, old.max - old.capacity, {});
  if (runtime.config.jdk.cms_resizing == CmsResizing::grow_to_free_ratio) return grow_to_free_ratio(runtime);

  const Bytes capacity = sizing_.new_capacity(old, capacity_before_pause, runtime.config);
  if (!compacted_) return grow(runtime, excess(capacity, old.capacity), {});
  space_.reset_after_compaction(space_.used(), to_words(capacity));
  runtime.heap.cards.cover(capacity);
}

void CmsGeneration::prepare_for_collection(const Runtime& runtime) {
  marking_.refresh_soft_policy(runtime);
  if (sweeper_) sweeper_->yield(space_);
  space_.ensure_linear_block();
  swept_ = false;
}

// Models CMSCollector::acquire_control_and_collect.
void CmsGeneration::collect(Runtime& runtime, const FullCollectionRequest& request, CollectionRecord& record) {
  young_had_failed_ = request.young_failed;
  compacted_ = should_compact(request, runtime.flags());
  record.compacted = compacted_;
  if (compacted_) {
    compact(runtime, request.soft, record);
  } else if (!swept_ || request.soft == SoftReferences::clear_all) {
    mark_and_sweep(runtime, request.soft, record);
  }
  grew_for_allocation_ = false;
  ++collections_since_cycle_;
}

// Models CMSCollector::decide_foreground_collection_type.
bool CmsGeneration::should_compact(const FullCollectionRequest& request, const Flags& flags) const {
  if (request.soft == SoftReferences::clear_all && flags.cms_compact_when_clear_all_soft_refs) return true;
  return flags.use_cms_compact_at_full_collection &&
         (collections_since_cycle_ >= flags.cms_full_gcs_before_compaction || request.cause == GcCause::system_gc ||
          request.young_failed || !request.young_is_safe);
}

// Models CMSCollector::do_compaction_work.
void CmsGeneration::compact(Runtime& runtime, SoftReferences soft, CollectionRecord& record) {
  Heap& heap = runtime.heap;
  marking_.abandon(heap);
  marking_.set_soft_policy(runtime, soft);
  space_.lists().begin_census(sweep_intervals(runtime.clock));

  // For now the cycle's processor acts as Tenured's does.
  ReferenceProcessor& references = marking_.references();
  const ReferenceProcessorSpanMutator whole_heap(references, Span::heap);
  const ReferenceProcessorIsAliveMutator no_early_liveness(references, EarlyLiveness::none);
  const ReferenceProcessorMTProcMutator serial_processing(references, false);
  const ReferenceProcessorAtomicMutator atomic_discovery(references, true);
  const ReferenceProcessorMTDiscoveryMutator serial_discovery(references, false);
  Space compacted{.top = space_.capacity(), .end = space_.capacity()};
  mark_compact(runtime, references, soft, compacted, {.old_granule = kMinChunkSize}, record);
  // Free lists have no top, so the cards above the objects are dirtied too.
  if (heap.young_used() + heap.to.used() > Bytes{}) heap.cards.dirty(cards_below(space_.capacity()));

  space_.reset_after_compaction(compacted.top, space_.capacity());
  std::fill(has_header_block_.begin(), has_header_block_.end(), false);
  space_.lists().end_census();
  last_sweep_.update(runtime.clock);
}

// What is left of a cycle, or a whole one, in this pause. Models CMSCollector::collect_in_foreground.
void CmsGeneration::mark_and_sweep(Runtime& runtime, SoftReferences soft, CollectionRecord& record) {
  const auto spend = [&](Stint stint) {
    runtime.clock.run_collector(stint.elapsed);
    runtime.clock.run_beside(to_duration(stint.cpu - stint.elapsed));
  };
  const bool program_has_run = runtime.heap.mod_union.is_on();
  marking_.set_soft_policy(runtime, soft);
  if (!program_has_run) mark_initially(runtime, record.workers);
  while (const std::optional<Stint> stint = marking_.mark_on_in_pause(runtime)) spend(*stint);

  runtime.log().on_note(note::YoungOccupancy{{runtime.heap.young_used(), runtime.heap.young_capacity()}});
  Executor executor(runtime.clock, runtime.costs(), workers_, record.workers);
  if (program_has_run) marking_.rescan(runtime, executor, usage().capacity);
  record.references = end_marking(runtime, executor, soft);
  while (const std::optional<Stint> stint = sweep_on(runtime.costs())) spend(*stint);
  record.marked = end_sweep(runtime).live();
}

void CmsGeneration::mark_initially(Runtime& runtime, std::vector<WorkerRecord>& workers) {
  runtime.clock.run_collector(runtime.costs().cms_pause);
  Executor executor(runtime.clock, runtime.costs(), workers_, workers);
  marking_.mark_initially(runtime, executor);
  sweep_limit_ = space_.capacity();
  grew_for_allocation_ = false;
}

ReferenceRecord CmsGeneration::remark(Runtime& runtime, std::vector<WorkerRecord>& workers) {
  runtime.clock.run_collector(runtime.costs().cms_pause);
  Executor executor(runtime.clock, runtime.costs(), workers_, workers);
  marking_.rescan(runtime, executor, usage().capacity);
  return end_marking(runtime, executor, SoftReferences::by_policy);
}

ReferenceRecord CmsGeneration::end_marking(Runtime& runtime, Executor& executor, SoftReferences soft) {
  ReferenceRecord record = marking_.process_references(runtime, executor, soft);
  sweep_interval_.sample(static_cast<float>(last_sweep_.seconds(runtime.clock)));
  sweeper_.emplace(runtime, space_, sweep_limit_, sweep_intervals(runtime.clock));

  // The unmarked objects have left the heap, so the verifier finds any that the roots still reach.
  if (runtime.flags().verify_during_gc || runtime.flags().verify_after_gc) {
    const NoRefDiscovery no_discovery(marking_.references());
    verify_heap(runtime.heap, runtime.references, usage());
  }
  return record;
}

SweepIntervals CmsGeneration::sweep_intervals(const VirtualClock& clock) const {
  return {static_cast<float>(last_sweep_.seconds(clock)), sweep_interval_.padded_average()};
}

Sweeper CmsGeneration::end_sweep(Runtime& runtime) {
  Sweeper sweeper = *std::exchange(sweeper_, std::nullopt);
  sweeper.finish(space_);
  update_heap_info_at_gc(runtime, usage());
  last_sweep_.update(runtime.clock);
  swept_ = true;
  return sweeper;
}

Sweeper CmsGeneration::end_concurrent_sweep(Runtime& runtime) {
  collections_since_cycle_ = 0;
  return end_sweep(runtime);
}

}  // namespace gcsim
