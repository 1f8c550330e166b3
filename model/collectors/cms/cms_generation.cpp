#include "model/collectors/cms/cms_generation.h"

#include <algorithm>
#include <utility>

#include "model/collectors/generational/mark_compact.h"
#include "model/references/guards.h"
#include "model/tracing/verifier.h"

namespace gcsim {
namespace {

// Promotion links objects through their headers, and each thread saves the real ones in a block of its own. That stays
// used until a compaction. Models PromotionInfo's spool block.
constexpr Words kHeaderBlockSize{262};
constexpr Bytes kClassField{8};

}  // namespace

CmsGeneration::CmsGeneration(Runtime& runtime, CmsHeap& heap)
    : runtime_(runtime),
      heap_(heap),
      space_(runtime.flags(), to_words(runtime.config.geometry.old.initial)),
      max_capacity_(runtime.config.geometry.old.max),
      stats_(runtime.flags()),
      labs_(runtime.flags(), runtime.flags().parallel_gc_threads),
      has_header_block_(runtime.flags().parallel_gc_threads + 1),
      marking_(runtime, heap),
      sweep_interval_(runtime.flags().cms_sweep_weight, runtime.flags().cms_sweep_padding) {}

std::optional<Address> CmsGeneration::allocate(Words size) {
  if (sweeper_) sweeper_->yield(space_);
  const std::optional<Address> address = space_.allocate(block_size_for(size));
  if (!address) return std::nullopt;
  allocated_ += block_size_for(size);
  // Where classes are heap objects, CMS puts the store of a new object's class through the write barrier.
  if (runtime_.jdk().has_permanent_generation()) heap_.cards.dirty(card_of(to_bytes(*address) + kClassField));
  return address;
}

std::optional<Address> CmsGeneration::grow_and_allocate(Words size) {
  grow(to_bytes(size), runtime_.flags().min_heap_delta_bytes);
  grew_for_allocation_ = true;
  return allocate(size);
}

std::optional<Address> CmsGeneration::promote(Words size) {
  const auto attempt = [&] {
    return ensure_header_block(has_header_block_.size() - 1) ? space_.allocate(block_size_for(size)) : std::nullopt;
  };
  if (const std::optional<Address> address = attempt()) return address;
  grow(to_bytes(size + kHeaderBlockSize + 2 * kMinChunkSize), runtime_.flags().min_heap_delta_bytes);
  return attempt();
}

std::optional<Address> CmsGeneration::promote_for(unsigned worker, Words size) {
  const Words block = block_size_for(size);
  if (labs_.has_in_stock(worker, block)) return labs_.take_from_stock(worker, block);
  return promote_past_stock(worker, block);
}

[[gnu::noinline]] std::optional<Address> CmsGeneration::promote_past_stock(unsigned worker, Words block) {
  while (!ensure_header_block(worker)) {
    if (!grow_for_worker(kHeaderBlockSize)) return std::nullopt;
  }
  do {
    if (const std::optional<Address> address = labs_.allocate(space_, worker, block)) return address;
  } while (grow_for_worker(block));
  return std::nullopt;
}

bool CmsGeneration::ensure_header_block(std::size_t thread) {
  if (!has_header_block_[thread]) has_header_block_[thread] = space_.allocate_scratch(kHeaderBlockSize).has_value();
  return has_header_block_[thread];
}

bool CmsGeneration::grow_for_worker(Words size) {
  if (to_bytes(space_.capacity() + size) > max_capacity_) return false;
  grow(to_bytes(size), runtime_.flags().min_heap_delta_bytes);
  return true;
}

void CmsGeneration::grow(Bytes wanted, Bytes least_step) {
  space_.grow(to_words(old_growth_for(wanted, least_step, usage())));
  heap_.cards.cover(usage().capacity);
  grew_for_allocation_ = false;
}

// Models compute_new_size_free_list, which never shrinks.
void CmsGeneration::grow_to_free_ratio() {
  const OldUsage old = usage();
  const Flags& flags = runtime_.flags();
  const double free_share = as_number(old.free()) / as_number(old.capacity);
  if (free_share >= flags.min_heap_free_ratio / 100.0) return;
  const Bytes lack = excess(capacity_leaving(flags.min_heap_free_ratio, old.used, {}), old.capacity);
  grow(std::max(lack, flags.min_heap_delta_bytes), {});
}

void CmsGeneration::resize(Bytes capacity_before_pause) {
  const OldUsage old = usage();
  if (young_had_failed_) return grow(old.max - old.capacity, {});
  if (runtime_.jdk().cms.resizing == CmsResizing::grow_to_free_ratio) return grow_to_free_ratio();

  const Bytes capacity = sizing_.new_capacity(old, capacity_before_pause, runtime_.config);
  if (!compacted_) return grow(excess(capacity, old.capacity), {});
  space_.reset_after_compaction(space_.used(), to_words(capacity));
  heap_.cards.cover(capacity);
}

void CmsGeneration::prepare_for_collection() {
  marking_.refresh_soft_policy();
  if (sweeper_) sweeper_->yield(space_);
  space_.ensure_linear_block();
  swept_ = false;
}

// Models CMSCollector::acquire_control_and_collect.
void CmsGeneration::collect(const FullCollectionRequest& request, CollectionRecord& record) {
  young_had_failed_ = request.young_failed;
  compacted_ = should_compact(request, runtime_.flags());
  record.compacted = compacted_;
  if (compacted_) {
    compact(request.soft, record);
  } else if (!swept_ || request.soft == SoftReferences::clear_all) {
    mark_and_sweep(request.soft, record);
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
void CmsGeneration::compact(SoftReferences soft, CollectionRecord& record) {
  marking_.abandon();
  marking_.set_soft_policy(soft);
  space_.lists().begin_census(sweep_intervals());

  // For now the cycle's processor acts as Tenured's does.
  ReferenceProcessor& references = marking_.references();
  const ReferenceProcessorSpanMutator whole_heap(references, Span::heap);
  const ReferenceProcessorIsAliveMutator no_early_liveness(references, nullptr);
  const ReferenceProcessorMTProcMutator serial_processing(references, false);
  const ReferenceProcessorAtomicMutator atomic_discovery(references, true);
  const ReferenceProcessorMTDiscoveryMutator serial_discovery(references, false);
  Space compacted{.top = space_.capacity(), .end = space_.capacity()};
  mark_compact(runtime_, heap_, references, soft, compacted,
               {.marking = runtime_.jdk().marking.serial, .old_granule = kMinChunkSize}, record);
  // Free lists have no top, so the cards above the objects are dirtied too.
  if (!heap_.young_is_empty()) heap_.cards.dirty(cards_below(space_.capacity()));

  space_.reset_after_compaction(compacted.top, space_.capacity());
  std::fill(has_header_block_.begin(), has_header_block_.end(), false);
  space_.lists().end_census();
  last_sweep_.update(runtime_.clock);
}

// What is left of a cycle, or a whole one, in this pause. Models CMSCollector::collect_in_foreground.
void CmsGeneration::mark_and_sweep(SoftReferences soft, CollectionRecord& record) {
  const auto spend = [&](TimeSlice slice) {
    runtime_.clock.run_collector(slice.elapsed);
    runtime_.clock.run_beside(to_duration(slice.cpu - slice.elapsed));
  };
  const bool mutators_have_run = heap_.mod_union.is_on();
  marking_.set_soft_policy(soft);
  if (!mutators_have_run) mark_initially(record.workers);
  while (const std::optional<TimeSlice> slice = marking_.mark_on_in_pause()) spend(*slice);

  runtime_.listener.on_event(event::RemarkBegan{{heap_.young_used(), heap_.young_capacity()}});
  Executor executor(runtime_.clock, runtime_.costs(), workers_, record.workers);
  if (mutators_have_run) marking_.rescan(executor);
  record.references = end_marking(executor, soft);
  while (const std::optional<TimeSlice> slice = sweep_on()) spend(*slice);
  record.marked = end_sweep().live();
}

void CmsGeneration::mark_initially(std::vector<WorkerRecord>& workers) {
  runtime_.clock.run_collector(runtime_.costs().cms_pause);
  Executor executor(runtime_.clock, runtime_.costs(), workers_, workers);
  marking_.mark_initially(executor);
  sweep_limit_ = space_.capacity();
  grew_for_allocation_ = false;
}

ReferenceRecord CmsGeneration::remark(std::vector<WorkerRecord>& workers) {
  runtime_.clock.run_collector(runtime_.costs().cms_pause);
  Executor executor(runtime_.clock, runtime_.costs(), workers_, workers);
  marking_.rescan(executor);
  return end_marking(executor, SoftReferences::by_policy);
}

ReferenceRecord CmsGeneration::end_marking(Executor& executor, SoftReferences soft) {
  ReferenceRecord record = marking_.process_references(executor, soft);
  sweep_interval_.sample(static_cast<float>(last_sweep_.seconds(runtime_.clock)));
  sweeper_.emplace(runtime_.flags(), heap_, marking_.marks(), space_, sweep_limit_, sweep_intervals());

  // The unmarked objects have left the heap, so the verifier finds any that the roots still reach.
  if (runtime_.flags().verify_during_gc || runtime_.flags().verify_after_gc) {
    const NoRefDiscovery no_discovery(marking_.references());
    verify_heap(runtime_);
  }
  return record;
}

SweepIntervals CmsGeneration::sweep_intervals() const {
  return {static_cast<float>(last_sweep_.seconds(runtime_.clock)), sweep_interval_.padded_average()};
}

Sweeper CmsGeneration::end_sweep() {
  Sweeper sweeper = *std::exchange(sweeper_, std::nullopt);
  sweeper.finish(space_);
  runtime_.update_heap_info_at_gc();
  last_sweep_.update(runtime_.clock);
  swept_ = true;
  return sweeper;
}

Sweeper CmsGeneration::end_concurrent_sweep() {
  collections_since_cycle_ = 0;
  return end_sweep();
}

}  // namespace gcsim
