#include "model/collectors/parallel/parallel_pauses.h"

#include <cstdint>
#include <utility>

#include "model/collectors/generational/end_collection.h"
#include "model/collectors/generational/mark_compact.h"
#include "model/collectors/generational/promotion_rules.h"
#include "model/collectors/generational/rules.h"
#include "model/collectors/parallel/ps_scavenge.h"
#include "model/time/worker_count.h"
#include "model/tracing/pause.h"

namespace gcsim {
namespace {

// Unlike ParNew's, it discovers into a worker's own list even if there is one worker.
ReferenceProcessor processor_on_workers(Runtime& runtime, Span span) {
  const Flags& flags = runtime.flags();
  const bool processing_is_mt = flags.parallel_ref_proc_enabled && flags.parallel_gc_threads > 1;
  return {runtime,
          {.span = span, .discovery_is_mt = true, .processing_is_mt = processing_is_mt},
          flags.parallel_gc_threads};
}

}  // namespace

ParallelPauses::ParallelPauses(Runtime& runtime, GenerationalHeap& heap, PSOldGen& old, AdaptiveResizer& resizer)
    : runtime_(runtime),
      heap_(heap),
      old_(old),
      resizer_(resizer),
      young_references_(processor_on_workers(runtime, Span::young)),
      full_references_(runtime.flags().use_parallel_old_gc ? processor_on_workers(runtime, Span::heap)
                                                           : ReferenceProcessor(runtime, {.span = Span::heap})),
      parallel_old_(runtime, heap, old.space, full_references_),
      workers_(runtime.flags().parallel_gc_threads) {}

std::optional<Reason> ParallelPauses::scavenge(GcCause cause, const Reason& reason) {
  PSAdaptiveSizePolicy& policy = resizer_.policy;
  const bool may_grow = runtime_.jdk().promotion_rules.parallel_counts_room_to_grow;
  PromotionAttempt attempt{.old_room = may_grow ? old_.usage().available() : old_.space.free(),
                           .young_used = heap_.young_used()};
  std::optional<Reason> full_reason =
      heap_.to.empty()
          ? skip_scavenge(attempt.old_room, policy.gc_stats().padded_average_promoted_in_bytes(), attempt.young_used)
          : Reason{rule::kToSpaceOccupied, {heap_.to.used().count}};
  if (full_reason) {
    attempt.refused = true;
    skipped_attempt_ = attempt;
    return full_reason;
  }

  Pause pause(runtime_, PauseKind::young, cause);
  Collection collection = pause.begin(CollectionKind::young, reason);
  CollectionRecord& record = collection.record;
  resizer_.begin_timing(CollectionKind::young);
  PSScavenge young(runtime_, heap_, record, old_, young_references_, policy.tenuring_threshold(), choose_workers());
  young.run();
  resizer_.end_timing(CollectionKind::young, cause);

  if (young.failed()) {
    const std::uint64_t free = old_.space.free().count;
    record.promotion_failure = PromotionFailure::no_room;
    full_reason = {rule::kPromotionFailed, {young.first_failure()->count, free, free}};
    runtime_.listener.on_event(event::PromotionFailed{});
  } else {
    const ScavengeSample sample{heap_.from.used(), old_.space.used() - record.old_before, young.survivors_overflowed()};
    attempt.sample = policy.sample_scavenge(sample);
    runtime_.listener.on_event(sample);
    resizer_.overhead_limit.note_successful_scavenge();
    resizer_.resize_after_scavenge(cause, sample.overflow);
  }
  record.attempt = attempt;
  end_collection(collection, heap_, policy.tenuring_threshold(), policy.gc_stats());
  return full_reason;
}

void ParallelPauses::collect_fully(GcCause cause, const Reason& reason) {
  Pause pause(runtime_, PauseKind::full, cause);
  Collection collection = pause.begin(CollectionKind::full, reason);
  collection.record.largest_free_block = old_.space.free();
  collection.record.attempt = std::exchange(skipped_attempt_, std::nullopt);
  const bool clear_all = reason.rule == rule::kLastDitch || resizer_.overhead_limit.wants_soft_references_cleared();

  resizer_.begin_timing(CollectionKind::full);
  compact(clear_all ? SoftReferences::clear_all : SoftReferences::by_policy, collection.record);
  runtime_.update_heap_info_at_gc();
  resizer_.end_timing(CollectionKind::full, cause);

  resizer_.resize_after_full_collection(cause);
  if (clear_all) resizer_.overhead_limit.note_soft_references_cleared();
  end_collection(collection, heap_, resizer_.policy.tenuring_threshold(), resizer_.policy.gc_stats());
}

void ParallelPauses::compact(SoftReferences soft, CollectionRecord& record) {
  const Flags& flags = runtime_.flags();
  if (flags.use_parallel_old_gc) {
    const bool by_regions = runtime_.jdk().parallel.compaction == ParallelCompaction::by_regions;
    const bool maximum = (by_regions ? soft == SoftReferences::clear_all : record.reason.rule == rule::kLastDitch) ||
                         (record.cause == GcCause::system_gc && flags.use_maximum_compaction_on_system_gc);
    parallel_old_.collect({choose_workers(), soft, maximum}, record);
  } else {
    const auto allowance = [&](const Space& space) {
      return dead_wood_allowance(space.capacity(), runtime_.full_collections, record.reason.rule == rule::kLastDitch,
                                 flags);
    };
    mark_compact(runtime_, heap_, full_references_, soft, old_.space,
                 {.marking = runtime_.jdk().marking.parallel_serial_old,
                  .dead_wood_allowance = allowance(old_.space),
                  .young_dead_wood_allowances = {allowance(heap_.eden), allowance(heap_.from), allowance(heap_.to)},
                  .old_adjoins_eden = old_.space.capacity() == runtime_.config.geometry.old.max},
                 record);
  }
  old_.note_compaction();
}

unsigned ParallelPauses::choose_workers() {
  return workers_ = active_workers(runtime_.config, workers_, runtime_.threads.count(), heap_.usage().whole().capacity);
}

}  // namespace gcsim
