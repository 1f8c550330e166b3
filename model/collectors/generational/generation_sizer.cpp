#include "model/collectors/generational/generation_sizer.h"

#include <fmt/format.h>

#include "model/base/input_error.h"
#include "model/base/java_size.h"

namespace gcsim {

GenerationSizer::GenerationSizer(Ergonomics& jvm, const GenerationPolicy& wanted, Bytes size_step)
    : request(jvm.request),
      policy(wanted),
      flags(jvm.flags),
      warnings(jvm.warnings),
      geometry(jvm.setup.geometry),
      heap(jvm.choose_heap_sizes()),
      step(size_step),
      new_size_origin(request.gives(&Flags::new_size) ? FlagOrigin::user : FlagOrigin::by_default),
      has_max_new_size(request.gives(&Flags::max_new_size)),
      old_size_given(request.gives(&Flags::old_size)) {
  if (policy.preferred_young && !has_max_new_size && !request.gives(&Flags::new_ratio)) {
    prefer_young_size(*policy.preferred_young);
  }
}

void GenerationSizer::prefer_young_size(Bytes most) {
  const Bytes whole = align_down(heap.max, kHeapAlignment);
  const Bytes preferred = align_up(std::min(whole / (flags.new_ratio + 1ULL), most), kPageSize);
  const Bytes young = new_size_origin == FlagOrigin::user ? flags.new_size : preferred;
  flags.max_new_size = std::max(young, preferred);
  has_max_new_size = true;
  if (whole <= young || heap.min <= young) return;
  flags.new_size = young;
  if (new_size_origin == FlagOrigin::by_default) new_size_origin = FlagOrigin::ergonomics;
  if (!old_size_given) flags.old_size = std::min(young * flags.new_ratio, whole - young);
}

void GenerationSizer::align_sizes(Bytes heap_step) {
  heap = {align_up(heap.min, heap_step), align_up(heap.initial, heap_step), align_up(heap.max, kHeapAlignment)};
  flags.new_size = align_down(flags.new_size, step);
  flags.old_size = align_down(flags.old_size, step);
}

bool GenerationSizer::fit_generations_to_heap() {
  flags.max_new_size = align_down(std::max(flags.max_new_size, flags.new_size), step);
  const Bytes both = flags.new_size + flags.old_size;
  if (both <= heap.max) return false;
  if (!request.gives(&Flags::max_heap_size)) {
    heap.max = align_up(both, kHeapAlignment);
    return false;
  }
  const double fit = as_number(heap.max) / as_number(both);
  flags.new_size = align_down(truncate_to_bytes(as_number(flags.new_size) * fit), step);
  flags.old_size = heap.max - flags.new_size;
  return true;
}

Bytes GenerationSizer::below_max_heap(Bytes young_size) {
  if (young_size < heap.max) return whole_steps(young_size);
  if (request.gives(&Flags::max_new_size)) {
    warnings.push_back(fmt::format("a young generation of {} leaves no room in a heap of {}; it is cut to {}",
                                   java_size(young_size), java_size(heap.max), java_size(heap.max - step)));
  }
  return heap.max - step;
}

void GenerationSizer::size_young(bool new_size_is_initial) {
  GenerationSizes& young = geometry.young;
  Bytes max = has_max_new_size ? below_max_heap(flags.max_new_size) : young_share_of(heap.max);
  if (heap.min == heap.max) {
    young = {max, max, max};
    return;
  }
  const bool chosen = new_size_origin != FlagOrigin::by_default;
  const Bytes min = chosen ? flags.new_size : young_share_of(heap.min);
  const Bytes initial = new_size_is_initial ? flags.new_size : young_share_of(heap.initial);
  if (chosen) max = std::max(max, flags.new_size);
  young.max = std::min(max, heap.max - step);
  young.min = std::min({min, heap.min - step, young.max});
  young.initial = std::max(std::min({initial, heap.initial - step, young.max}), young.min);
}

void GenerationSizer::size_old(Bytes least_old, Bytes least_young) {
  GenerationSizes& young = geometry.young;
  GenerationSizes& old = geometry.old;
  old.max = std::max(excess(heap.max, young.max), step);
  if (old_size_given) {
    old.initial = flags.old_size;
    // If the two do not fit, young gives way where the old generation's minimum needs it to, and otherwise old does.
    if (young.initial + old.initial > heap.initial) {
      if (young.initial + least_old > heap.initial && heap.initial >= least_old + least_young) {
        young.initial = whole_steps(heap.initial - least_old);
      } else {
        old.initial = whole_steps(heap.initial - young.initial);
      }
    }
    young.min = std::min(young.min, young.initial);
    old.min = std::min(least_old, old.initial);
  } else {
    old.min = std::max(excess(heap.min, young.min), step);
    old.initial = std::max(excess(heap.initial, young.initial), step);
  }
  old.min = std::min(old.min, old.max);
  old.initial = std::clamp(old.initial, old.min, old.max);
  if (old.initial == Bytes{} && policy.needs_old_generation) {
    throw InputError(fmt::format("this collector needs an old generation (OldSize) of at least {}", java_size(step)));
  }
}

void GenerationSizer::finish() {
  flags.max_heap_size = heap.max;
  flags.min_heap_delta_bytes = align_up(flags.min_heap_delta_bytes, step);
  geometry.initial_survivor = policy.survivor_size(geometry.young.initial, policy.survivor_ratio);
  if (geometry.young.initial <= 2 * geometry.initial_survivor) {
    throw InputError(fmt::format("a young generation of {} has no room for eden", java_size(geometry.young.initial)));
  }
}

}  // namespace gcsim
