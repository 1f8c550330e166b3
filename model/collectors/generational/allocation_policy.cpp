#include "model/collectors/generational/allocation_policy.h"

#include <cstdint>

#include "model/collectors/generational/rules.h"

namespace gcsim {
namespace {

std::optional<Address> try_young(GenerationalPauses& pauses, Words size) {
  if (!pauses.is_below_pretenure_size(size)) return std::nullopt;
  if (const std::optional<Address> address = pauses.heap.eden.allocate(size)) return address;
  return pauses.allocates_in_from_space() ? pauses.heap.from.allocate(size) : std::nullopt;
}

std::optional<Address> try_young_then_old(GenerationalPauses& pauses, Words size) {
  const std::optional<Address> young = try_young(pauses, size);
  return young ? young : pauses.old.allocate(size);
}

Reason reason_to_collect_for(const GenerationalPauses& pauses, Words size) {
  const GenerationalHeap& heap = pauses.heap;
  const std::uint64_t bytes = to_bytes(size).count;
  const OldUsage old = pauses.old.usage();
  if (pauses.young_failed() && !heap.to.empty()) return {rule::kToSpaceOccupied, {heap.to.used().count}};
  if (pauses.young_failed()) return {rule::kHeapTight, {bytes, old.available().count}};
  if (pauses.is_below_pretenure_size(size)) return {rule::kEdenFull, {bytes, heap.eden.free().count}};
  return {rule::kPretenuredRequest, {bytes, pauses.runtime.flags().pretenure_size_threshold.count, old.free().count}};
}

[[gnu::noinline]] std::optional<Address> allocate_slowly(GenerationalPauses& pauses, Words size) {
  const Space& eden = pauses.heap.eden;
  const bool may_try_old =
      !pauses.is_below_pretenure_size(size) || to_bytes(size) > eden.capacity() || pauses.is_almost_full();
  if (const auto address = may_try_old ? try_young_then_old(pauses, size) : try_young(pauses, size)) return address;

  pauses.collect({.cause = GcCause::allocation_failure,
                  .reason = reason_to_collect_for(pauses, size),
                  .full = pauses.young_failed(),
                  .allocation = size});
  if (const auto address = try_young_then_old(pauses, size)) return address;
  if (const auto address = pauses.old.grow_and_allocate(size)) return address;

  const Reason reason{rule::kLastDitch,
                      {to_bytes(size).count, eden.free().count, pauses.old.usage().available().count}};
  pauses.collect({GcCause::allocation_failure, reason, true, SoftReferences::clear_all, size});
  const std::optional<Address> address = try_young_then_old(pauses, size);
  return address || !pauses.collects_apart() ? address : pauses.old.grow_and_allocate(size);
}

}  // namespace

std::optional<Address> allocate_or_collect(GenerationalPauses& pauses, Words size) {
  Space& eden = pauses.heap.eden;
  if (pauses.is_below_pretenure_size(size) && size <= eden.room()) return *eden.allocate(size);
  return allocate_slowly(pauses, size);
}

}  // namespace gcsim
