#include "model/collectors/parallel/parallel_collector.h"

#include <cstdint>

#include "model/collectors/generational/promotion_rules.h"
#include "model/collectors/generational/rules.h"
#include "model/tracing/pause.h"

namespace gcsim {
namespace {

constexpr unsigned kDeathMarchLength = 63;

}  // namespace

ParallelCollector::ParallelCollector(Runtime& runtime)
    : runtime_(runtime),
      heap_(runtime, [this] { return old_.usage(); }),
      old_(runtime.config, heap_),
      resizer_(runtime, heap_, old_),
      pauses_(runtime, heap_, old_, resizer_) {}

// Models mem_allocate.
std::optional<Address> ParallelCollector::allocate(Words size) {
  std::optional<Address> address = heap_.eden.allocate(size);
  if (!address && should_try_old_first(size)) address = try_old(size);
  if (address) return address;

  const Safepoint safepoint(runtime_, PauseKind::young);
  resizer_.overhead_limit.begin_pause();
  address =
      runtime_.jdk().promotion_rules.full_follows_young ? collect_and_allocate(size) : collect_once_and_allocate(size);
  gave_up_ = resizer_.overhead_limit.take_verdict();
  return gave_up_ ? std::nullopt : address;
}

void ParallelCollector::collect_on_request(GcCause cause, const Reason& reason) {
  const Safepoint safepoint(runtime_, PauseKind::full);
  scavenge_and_collect_fully(cause, reason);
}

std::optional<Address> ParallelCollector::try_old(Words size) {
  const std::optional<Address> address = old_.allocate(size);
  if (address) resizer_.policy.sample_pretenured(to_bytes(size));
  return address;
}

// Models mem_allocate_old_gen.
bool ParallelCollector::should_try_old_first(Words size) {
  if (!belongs_in_eden(size)) return true;
  if (!direct_allocations_left_) return false;
  if (*direct_allocations_left_ > 0) {
    --*direct_allocations_left_;
    return true;
  }
  direct_allocations_left_.reset();
  return false;
}

// Models failed_mem_allocate and PSScavenge::invoke.
std::optional<Address> ParallelCollector::collect_and_allocate(Words size) {
  Space& eden = heap_.eden;
  const std::uint64_t bytes = to_bytes(size).count;
  constexpr GcCause kCause = GcCause::allocation_failure;

  std::optional<Reason> full_reason = pauses_.scavenge(kCause, {rule::kEdenFull, {bytes, eden.free().count}});
  if (!full_reason && runtime_.jdk().promotion_rules.parallel_asks_after_scavenge) {
    full_reason = full_after_scavenge(old_.space.free(), resizer_.policy.gc_stats().padded_average_promoted_in_bytes());
  }
  if (full_reason) {
    pauses_.collect_fully(GcCause::ergonomics, *full_reason);
  } else if (size > eden.room()) {
    scavenge_and_collect_fully(kCause, {rule::kRequestUnsettled, {bytes, eden.free().count}});
  }

  if (const std::optional<Address> address = eden.allocate(size)) {
    direct_allocations_left_.reset();
    return address;
  }
  if (!direct_allocations_left_ && belongs_in_eden(size)) direct_allocations_left_ = kDeathMarchLength;
  const std::optional<Address> address = try_old(size);
  return address ? address : allocate_in_last_ditch(size);
}

// JDK 25 expects nothing of a scavenge for a large object. Models satisfy_failed_allocation.
std::optional<Address> ParallelCollector::collect_once_and_allocate(Words size) {
  const std::uint64_t bytes = to_bytes(size).count;
  const std::optional<Reason> full_reason =
      belongs_in_eden(size)
          ? pauses_.scavenge(GcCause::allocation_failure, {rule::kEdenFull, {bytes, heap_.eden.free().count}})
          : Reason{rule::kLargeRequest, {bytes, heap_.eden.free().count, old_.usage().available().count}};
  if (full_reason) pauses_.collect_fully(GcCause::allocation_failure, *full_reason);
  const std::optional<Address> address = try_eden_then_old(size);
  return address ? address : allocate_in_last_ditch(size);
}

std::optional<Address> ParallelCollector::allocate_in_last_ditch(Words size) {
  scavenge_and_collect_fully(
      GcCause::allocation_failure,
      {rule::kLastDitch, {to_bytes(size).count, heap_.eden.free().count, old_.usage().available().count}});
  return try_eden_then_old(size);
}

std::optional<Address> ParallelCollector::try_eden_then_old(Words size) {
  const std::optional<Address> address = heap_.eden.allocate(size);
  return address ? address : try_old(size);
}

void ParallelCollector::scavenge_and_collect_fully(GcCause cause, const Reason& reason) {
  if (runtime_.flags().scavenge_before_full_gc) pauses_.scavenge(cause, {rule::kBeforeFull});
  pauses_.collect_fully(cause, reason);
}

}  // namespace gcsim
