#include "model/collectors/parallel/parallel_collector.h"

#include <utility>

#include "model/collectors/generational/mark_compact.h"
#include "model/collectors/generational/promotion_rules.h"
#include "model/collectors/generational/rules.h"
#include "model/collectors/parallel/scavenge.h"
#include "model/time/timers.h"
#include "model/time/worker_count.h"

namespace gcsim {
namespace {

constexpr unsigned kDeathMarchLength = 63;

ReferenceProcessor processor_on_workers(Span span, EarlyLiveness liveness, const Flags& flags) {
  return ReferenceProcessor({.span = span,
                             .discovery_is_mt = true,
                             .processing_is_mt = flags.parallel_ref_proc_enabled && flags.parallel_gc_threads > 1,
                             .is_alive_non_header = liveness},
                            flags.parallel_gc_threads);
}

std::optional<Placement> try_eden(Heap& heap, Words size) {
  const std::optional<Address> address = heap.eden.allocate(size);
  return address ? std::optional{Placement{*address}} : std::nullopt;
}

bool belongs_in_eden(const Heap& heap, Words size) { return size < to_words(heap.eden.capacity()) / 2; }

// When the program asks for a collection says nothing of what sizes it needs.
bool policy_learns_from(GcCause cause, const Flags& flags) {
  return cause != GcCause::system_gc || flags.use_adaptive_size_policy_with_system_gc;
}

void lay_out(Heap& heap, const YoungLayout& layout) {
  heap.eden.end = to_words(layout.eden);
  heap.from = {to_words(layout.from.start), to_words(layout.from.start + heap.from.used()), to_words(layout.from.end)};
  heap.to = Space::of(to_words(layout.to.start), to_words(layout.to.size()));
}

}  // namespace

ParallelCollector::ParallelCollector(const JvmConfig& config)
    : old_(config.geometry.old),
      young_committed_(config.geometry.young.initial),
      young_references_(processor_on_workers(Span::young, EarlyLiveness::none, config.flags)),
      full_references_(config.flags.use_parallel_old_gc
                           ? processor_on_workers(Span::heap, EarlyLiveness::marked, config.flags)
                           : ReferenceProcessor({.span = Span::heap})),
      workers_(config.flags.parallel_gc_threads),
      policy_(config),
      minor_times_(config.flags),
      major_times_(config.flags) {}

void ParallelCollector::start(Runtime& runtime) {
  lay_out(runtime.heap, initial_young_layout(runtime.config.geometry));
}

// Models mem_allocate.
std::optional<Placement> ParallelCollector::allocate(Runtime& runtime, Words size) {
  std::optional<Placement> placement = try_eden(runtime.heap, size);
  if (!placement && should_try_old_first(runtime.heap, size)) placement = try_old(runtime, size);
  if (placement) return placement;

  Pause stop(runtime, PauseKind::young);
  const std::uint64_t full_before = full_collections_;
  overhead_limit_.begin_pause();
  placement = collect_and_allocate(runtime, size);
  if (full_collections_ != full_before) stop.set_kind(PauseKind::full);
  gave_up_ = overhead_limit_.take_verdict();
  return gave_up_ ? std::nullopt : placement;
}

void ParallelCollector::system_gc(Runtime& runtime) {
  const Pause stop(runtime, PauseKind::full);
  scavenge_and_collect_fully(runtime, GcCause::system_gc, {rule::kSystemGc});
}

std::optional<Placement> ParallelCollector::try_old(Runtime& runtime, Words size) {
  const std::optional<Address> address = old_.allocate(runtime, size);
  if (!address) return std::nullopt;
  policy_.sample_pretenured(to_bytes(size));
  return Placement{*address, true};
}

// Models mem_allocate_old_gen.
bool ParallelCollector::should_try_old_first(const Heap& heap, Words size) {
  if (!belongs_in_eden(heap, size)) return true;
  if (!direct_allocations_left_) return false;
  if (*direct_allocations_left_ > 0) {
    --*direct_allocations_left_;
    return true;
  }
  direct_allocations_left_.reset();
  return false;
}

// Models failed_mem_allocate and PSScavenge::invoke.
std::optional<Placement> ParallelCollector::collect_and_allocate(Runtime& runtime, Words size) {
  Heap& heap = runtime.heap;
  const std::uint64_t bytes = to_bytes(size).count;
  constexpr GcCause kCause = GcCause::allocation_failure;

  std::optional<Reason> full_reason = scavenge(runtime, kCause, {rule::kEdenFull, {bytes, heap.eden.free().count}});
  if (!full_reason) {
    full_reason = full_after_scavenge(old_.space.free(), policy_.gc_stats().padded_average_promoted_in_bytes());
  }
  if (full_reason) {
    collect_fully(runtime, GcCause::ergonomics, *full_reason);
  } else if (size > heap.eden.room()) {
    scavenge_and_collect_fully(runtime, kCause, {rule::kRequestUnsettled, {bytes, heap.eden.free().count}});
  }

  if (const auto placement = try_eden(heap, size)) {
    direct_allocations_left_.reset();
    return placement;
  }
  if (!direct_allocations_left_ && belongs_in_eden(heap, size)) direct_allocations_left_ = kDeathMarchLength;
  if (const auto placement = try_old(runtime, size)) return placement;

  scavenge_and_collect_fully(runtime, kCause,
                             {rule::kLastDitch, {bytes, heap.eden.free().count, old_.usage().available().count}});
  const std::optional<Placement> placement = try_eden(heap, size);
  return placement ? placement : try_old(runtime, size);
}

// Models PSScavenge::invoke_no_policy.
std::optional<Reason> ParallelCollector::scavenge(Runtime& runtime, GcCause cause, Reason reason) {
  Heap& heap = runtime.heap;
  PromotionAttempt attempt{.old_room = old_.space.free(), .young_used = heap.young_used()};
  std::optional<Reason> full_reason =
      heap.to.empty()
          ? skip_scavenge(attempt.old_room, policy_.gc_stats().padded_average_promoted_in_bytes(), attempt.young_used)
          : Reason{rule::kToSpaceOccupied, {heap.to.used().count}};
  if (full_reason) {
    attempt.refused = true;
    skipped_attempt_ = attempt;
    return full_reason;
  }

  Collection collection(runtime, CollectionKind::young, cause, reason, old_.usage());
  CollectionRecord& record = collection.record;
  record.tlabs = retire_tlabs(runtime);
  const TraceCPUTime cpu_timer(runtime.clock, runtime.log());
  const TraceTime timer(runtime.clock, runtime.log(), {"GC", cause});

  minor_times_.begin(runtime.clock);
  PSScavenge young(runtime, record, old_, young_references_, policy_.tenuring_threshold(), choose_workers(runtime));
  young.run();
  minor_times_.end(runtime.clock, policy_.desired_young().eden, policy_learns_from(cause, runtime.flags()));

  if (young.failed()) {
    const std::uint64_t free = old_.space.free().count;
    record.promotion_failure = PromotionFailure::no_room;
    full_reason = {rule::kPromotionFailed, {to_bytes(young.first_failure()).count, free, free}};
    runtime.log().on_note(note::PromotionFailed{});
  } else {
    const note::ScavengeSampled sample{heap.from.used(), old_.space.used() - record.old_before,
                                       young.survivors_overflowed()};
    attempt.sample = policy_.sample_scavenge(sample);
    runtime.log().on_note(sample);
    overhead_limit_.note_successful_scavenge();
    if (runtime.flags().use_adaptive_size_policy) adapt_after_scavenge(runtime, cause, sample.overflow);
    runtime.threads.resize_tlabs(heap.eden, runtime.flags());
  }
  record.attempt = attempt;
  end(runtime, collection);
  return full_reason;
}

void ParallelCollector::scavenge_and_collect_fully(Runtime& runtime, GcCause cause, Reason reason) {
  if (runtime.flags().scavenge_before_full_gc) scavenge(runtime, cause, {rule::kBeforeFull});
  collect_fully(runtime, cause, reason);
}

// Models invoke_no_policy of PSParallelCompact and PSMarkSweep.
void ParallelCollector::collect_fully(Runtime& runtime, GcCause cause, Reason reason) {
  Collection collection(runtime, CollectionKind::full, cause, reason, old_.usage());
  collection.record.largest_free_block = old_.space.free();
  collection.record.attempt = std::exchange(skipped_attempt_, std::nullopt);
  collection.record.tlabs = retire_tlabs(runtime);
  const TraceCPUTime cpu_timer(runtime.clock, runtime.log());
  const TraceTime timer(runtime.clock, runtime.log(), {"Full GC", cause});
  const bool clear_all = reason.rule == rule::kLastDitch || overhead_limit_.wants_soft_references_cleared();

  major_times_.begin(runtime.clock);
  compact(runtime, clear_all ? SoftReferences::clear_all : SoftReferences::by_policy, collection.record);
  update_heap_info_at_gc(runtime, old_.usage());
  major_times_.end(runtime.clock, policy_.desired_promo(), policy_learns_from(cause, runtime.flags()));

  if (runtime.flags().use_adaptive_size_policy) adapt_after_full(runtime, cause);
  if (clear_all) overhead_limit_.note_soft_references_cleared();
  runtime.threads.resize_tlabs(runtime.heap.eden, runtime.flags());
  end(runtime, collection);
}

void ParallelCollector::compact(Runtime& runtime, SoftReferences soft, CollectionRecord& record) {
  const Flags& flags = runtime.flags();
  ++full_collections_;
  if (flags.use_parallel_old_gc) {
    const bool maximum = soft == SoftReferences::clear_all ||
                         (record.cause == GcCause::system_gc && flags.use_maximum_compaction_on_system_gc);
    parallel_old_.collect(runtime, full_references_, {full_collections_, choose_workers(runtime), soft, maximum},
                          old_.space, record);
  } else {
    const auto allowance = [&](const Space& space) {
      return dead_wood_allowance(space.capacity(), full_collections_, record.reason.rule == rule::kLastDitch, flags);
    };
    const Heap& heap = runtime.heap;
    mark_compact(runtime, full_references_, soft, old_.space,
                 {.dead_wood_allowance = allowance(old_.space),
                  .young_dead_wood_allowances = {allowance(heap.eden), allowance(heap.from), allowance(heap.to)},
                  .old_adjoins_eden = old_.space.capacity() == runtime.config.geometry.old.max,
                  .root_order = RootOrder::roots_first},
                 record);
  }
  old_.record_starts(runtime.heap);
}

unsigned ParallelCollector::choose_workers(const Runtime& runtime) {
  const Bytes capacity = runtime.heap.young_capacity() + old_.space.capacity();
  return workers_ = active_workers(runtime.config, workers_, runtime.threads.count(), capacity);
}

// Unlike Serial's, the log shows capacities as they are after resizing.
void ParallelCollector::end(Runtime& runtime, Collection& collection) {
  const CollectionRecord& record = collection.record;
  const OccupancyChange young{record.eden_before + record.survivor_before, runtime.heap.young_used(),
                              runtime.heap.young_capacity()};
  const OccupancyChange old{record.old_before, old_.space.used(), old_.space.capacity()};
  runtime.log().on_note(note::ParallelCollected{
      .young = young,
      .old = record.kind == CollectionKind::full ? std::optional{old} : std::nullopt,
      .heap = {young.before + old.before, young.after + old.after, young.capacity + old.capacity}});
  collection.end(runtime, old_.usage(), policy_.tenuring_threshold(), policy_.gc_stats());
}

void ParallelCollector::adapt_after_scavenge(Runtime& runtime, GcCause cause, bool overflow) {
  const Flags& flags = runtime.flags();
  Listener& log = runtime.log();
  const GcCosts costs = gc_costs(minor_times_, major_times_, runtime.clock, flags);
  log.on_note(note::AdaptiveSizeStart{uptime(runtime.clock), runtime.collections});
  if (const auto survivor = policy_.compute_survivor_size_and_threshold(costs, overflow, old_.space.capacity())) {
    log.on_note(*survivor);
  }
  log.on_note(note::Tenuring{policy_.desired_young().survivor, policy_.tenuring_threshold(), nullptr});
  if (flags.use_adaptive_generation_size_policy_at_minor_collection && policy_learns_from(cause, flags)) {
    log.on_note(policy_.compute_generation_sizes(costs, view_of(runtime.heap), CollectionKind::young));
  }
  resize_young(runtime);
  log.on_note(note::AdaptiveSizeStop{runtime.collections});
}

// The eden that it asks for has to wait for the next scavenge.
void ParallelCollector::adapt_after_full(Runtime& runtime, GcCause cause) {
  const Flags& flags = runtime.flags();
  Listener& log = runtime.log();
  log.on_note(note::AdaptiveSizeStart{uptime(runtime.clock), runtime.collections});
  if (flags.use_adaptive_generation_size_policy_at_major_collection && policy_learns_from(cause, flags)) {
    const GcCosts costs = gc_costs(minor_times_, major_times_, runtime.clock, flags);
    const HeapAfterCollection heap = view_of(runtime.heap);
    const note::GenerationSizesComputed sizes = policy_.compute_generation_sizes(costs, heap, CollectionKind::full);
    log.on_note(sizes);
    const bool at_limits = sizes.eden.unlimited > sizes.eden.limit && sizes.promo.unlimited > sizes.old_headroom;
    if (cause != GcCause::system_gc &&
        (at_limits || runtime.config.jdk.overhead_check == OverheadCheck::after_each_full_collection)) {
      overhead_limit_.judge_full_collection(costs.total(), policy_.heap_is_nearly_full(heap), flags);
    }
    if (const Bytes wanted = policy_.desired_old_capacity(heap.old.used); wanted != heap.old.capacity) {
      old_.resize(runtime, wanted);
      log.on_note(note::OldResized{runtime.collections, heap.old.capacity, old_.space.capacity()});
    }
  }
  log.on_note(note::AdaptiveSizeStop{runtime.collections});
}

void ParallelCollector::resize_young(Runtime& runtime) {
  Heap& heap = runtime.heap;
  const GenerationSizes& limits = runtime.config.geometry.young;
  const YoungSizes wanted = policy_.desired_young();
  const YoungLayout committed = commit_young(view_of(heap).young, wanted, heap.from.used(), limits);
  const YoungLayout placed = place_young_spaces(committed, wanted, heap.from.used(), limits);
  lay_out(heap, placed);
  young_committed_ = placed.committed;
  if (committed.has(wanted)) return;
  runtime.log().on_note(note::SurvivorsResized{runtime.collections, committed.from.size(), committed.to.size(),
                                               placed.from.size(), placed.to.size()});
}

HeapAfterCollection ParallelCollector::view_of(const Heap& heap) const {
  const auto extent = [](const Space& space) {
    return YoungLayout::Extent{to_bytes(space.bottom), to_bytes(space.end)};
  };
  return {.young = {heap.eden.capacity(), extent(heap.from), extent(heap.to), young_committed_},
          .eden_used = heap.eden.used(),
          .from_used = heap.from.used(),
          .old = {old_.space.used(), old_.space.capacity()}};
}

}  // namespace gcsim
