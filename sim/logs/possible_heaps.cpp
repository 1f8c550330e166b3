#include "sim/logs/possible_heaps.h"

#include <algorithm>

#include "model/collectors/generational/initial_sizes.h"

namespace gcsim {
namespace {

// With to-space, at the size that the flags give it. Parallel may have shrunk it since the start.
Bytes whole_young_size(const HeapGeometry& seen, const JvmSetup& setup) {
  if (!dialect_of(setup.collector).resizes_young_adaptively) {
    return seen.young.max + align_down(seen.young.max / (setup.flags.survivor_ratio + 1ULL), kSpaceAlignment);
  }
  const Bytes at_first = parallel_survivor_size(seen.young.initial, setup.flags.initial_survivor_ratio - 1);
  return std::max(seen.young.initial + at_first, seen.young.max + kParallelAlignment);
}

// Whether the generations are in the proportion that they have if no flag sizes the young one.
bool has_default_shape(const HeapGeometry& seen, const JvmSetup& setup) {
  const Bytes young_share = seen.old.initial / setup.flags.new_ratio;
  const bool began_so = seen.young.initial < young_share && 3 * seen.young.initial >= 2 * young_share;
  const bool stayed_behind = !dialect_of(setup.collector).resizes_young_adaptively &&
                             seen.young.max == seen.young.initial && seen.old.max > 2 * seen.old.initial;
  return began_so && !stayed_behind;
}

}  // namespace

std::optional<HeapGeometry> geometry_seen(const LoggedRun& run) {
  const auto first = std::ranges::find_if(run.collections, &LoggedCollection::has_sizes);
  if (first == run.collections.end()) return std::nullopt;
  HeapGeometry seen{.young = {first->young.capacity, first->young.capacity},
                    .old = {first->old.capacity, first->old.capacity}};
  for (const LoggedCollection& each : run.collections) {
    seen.young.max = std::max(seen.young.max, each.young.capacity);
    seen.old.max = std::max(seen.old.max, each.old.capacity);
  }
  return seen;
}

std::vector<PossibleHeap> possible_heaps(const LoggedRun& run, const Request& request, const JvmSetup& setup) {
  const bool max_is_given = request.gives(&Flags::max_heap_size);
  const PossibleHeap stated{setup.geometry, max_is_given};
  std::optional<HeapGeometry> seen = geometry_seen(run);
  if (!seen) return {stated};
  seen->initial_survivor = setup.geometry.initial_survivor;
  if (!max_is_given) return {{*seen}};
  if (request.gives(&Flags::initial_heap_size) && setup.flags.initial_heap_size == setup.flags.max_heap_size) {
    return {seen->old.max == setup.geometry.old.max ? stated : PossibleHeap{*seen}};
  }
  const bool fits = seen->old.max <= setup.geometry.old.max;
  if (request.gives(&Flags::max_new_size) || request.gives(&Flags::new_ratio) || !run.options.empty()) {
    return {fits ? stated : PossibleHeap{*seen}};
  }

  // A flag that nothing tells of may have sized the young generation.
  PossibleHeap rest_is_old{*seen};
  rest_is_old.geometry.old.max =
      std::max(seen->old.max, excess(setup.flags.max_heap_size, whole_young_size(*seen, setup)));
  std::vector<PossibleHeap> heaps{rest_is_old, {*seen}};
  const bool default_is_known =
      !dialect_of(setup.collector).young_size_depends_on_workers || request.gives(&Flags::parallel_gc_threads);
  if (fits && default_is_known && seen->young.max < setup.geometry.young.max) {
    const bool likeliest = !run.from_jvm_start || has_default_shape(*seen, setup);
    heaps.insert(heaps.begin() + (likeliest ? 0 : 1), stated);
  }
  return heaps;
}

}  // namespace gcsim
