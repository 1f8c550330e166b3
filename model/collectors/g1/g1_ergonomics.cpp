#include "model/collectors/g1/g1_ergonomics.h"

#include <algorithm>
#include <bit>

#include <fmt/format.h>

#include "model/base/input_error.h"
#include "model/collectors/g1/g1_flags.h"
#include "model/collectors/g1/g1_jdks.h"
#include "model/config/heap_limits.h"

namespace gcsim {
namespace {

void set_unless_given(Ergonomics& jvm, const OwnFlag& flag, std::uint64_t value) {
  if (!jvm.request.gives(&flag)) flag.set_in(jvm.flags, value);
}

Bytes choose_region_size(const Ergonomics& jvm, const GenerationSizes& heap) {
  constexpr std::uint64_t kWantedRegions = 2048;
  const bool follows_max = g1_rules_of(jvm.setup.jdk).regions_follow_max_heap;
  const Bytes given{kG1HeapRegionSize.value_in(jvm.flags)};
  // JDK 11 takes a given 0 for a size, and its logarithm wraps round.
  if (!follows_max && given == Bytes{} && jvm.request.gives(&kG1HeapRegionSize)) return kLargestUsualRegion;
  const Bytes usual = (follows_max ? heap.max : (heap.initial + heap.max) / 2) / kWantedRegions;
  const Bytes wanted = given > Bytes{} ? std::max(given, kMiB) : std::clamp(usual, kMiB, kLargestUsualRegion);
  return Bytes{follows_max ? std::bit_ceil(wanted.count) : std::bit_floor(wanted.count)};
}

void size_regions_and_heap(Ergonomics& jvm) {
  Flags& flags = jvm.flags;
  const G1JdkRules& rules = g1_rules_of(jvm.setup.jdk);
  const GenerationSizes asked = jvm.choose_heap_sizes(
      jvm.request.gives(&kG1HeapRegionSize) ? rules.presumed_given_region : rules.presumed_region);
  if (asked.max < kHeapAlignment) throw InputError("the maximum heap (-Xmx) must be at least 2m");
  const Bytes region = choose_region_size(jvm, asked);
  const Bytes step = std::max(region, kHeapAlignment);
  const GenerationSizes heap{align_up(asked.min, step), align_up(asked.initial, step), align_up(asked.max, step)};
  if (jvm.request.gives(&Flags::survivor_ratio) && flags.survivor_ratio > heap.max / region) {
    throw InputError(fmt::format("SurvivorRatio ({}) must not be above the heap's {} regions", flags.survivor_ratio,
                                 heap.max / region));
  }
  kG1HeapRegionSize.set_in(flags, region.count);
  flags.min_heap_size = heap.min;
  flags.initial_heap_size = heap.initial;
  flags.max_heap_size = heap.max;
  flags.min_heap_delta_bytes = align_up(flags.min_heap_delta_bytes, region);

  HeapGeometry& geometry = jvm.setup.geometry;
  geometry = {.old = heap,
              .region_size = region,
              .young_min_is_given = jvm.request.gives(&Flags::new_size),
              .young_max_is_given = jvm.request.gives(&Flags::max_new_size)};
  flags.max_new_size = std::max(flags.max_new_size, flags.new_size);
  geometry.young_follows_ratio =
      jvm.request.gives(&Flags::new_ratio) && !geometry.young_min_is_given && !geometry.young_max_is_given;
  const Bytes least = region * young_bounds(jvm.setup, heap.initial / region).least;
  geometry.young = {least, least, region * young_bounds(jvm.setup, heap.max / region).most};
  flags.max_new_size = geometry.young.max;
}

void check_own_flags(const Ergonomics& jvm) {
  const Flags& flags = jvm.flags;
  if (kG1NewSizePercent.value_in(flags) > kG1MaxNewSizePercent.value_in(flags)) {
    throw InputError(fmt::format("G1NewSizePercent ({}) must not be above G1MaxNewSizePercent ({})",
                                 kG1NewSizePercent.value_in(flags), kG1MaxNewSizePercent.value_in(flags)));
  }
  if (!jvm.request.gives(&kGCPauseIntervalMillis)) return;
  if (!jvm.request.gives(&Flags::max_gc_pause_millis)) throw InputError("GCPauseIntervalMillis needs MaxGCPauseMillis");
  if (kGCPauseIntervalMillis.value_in(flags) <= flags.max_gc_pause_millis) {
    throw InputError(fmt::format("GCPauseIntervalMillis ({}) must be above MaxGCPauseMillis ({})",
                                 kGCPauseIntervalMillis.value_in(flags), flags.max_gc_pause_millis));
  }
}

}  // namespace

YoungBounds young_bounds(const JvmSetup& jvm, std::uint64_t regions) {
  const Flags& flags = jvm.flags;
  const HeapGeometry& geometry = jvm.geometry;
  if (geometry.young_follows_ratio) {
    const std::uint64_t share = std::max<std::uint64_t>(1, regions / (flags.new_ratio + std::uint64_t{1}));
    return {share, share, true};
  }
  const auto bound = [&](bool is_given, Bytes size, const OwnFlag& percent) {
    return std::max<std::uint64_t>(1, is_given ? size / geometry.region_size : regions * percent.value_in(flags) / 100);
  };
  const std::uint64_t least = bound(geometry.young_min_is_given, flags.new_size, kG1NewSizePercent);
  const std::uint64_t most = bound(geometry.young_max_is_given, flags.max_new_size, kG1MaxNewSizePercent);
  if (geometry.young_max_is_given) return {std::min(least, most), most, geometry.young_min_is_given && least == most};
  return {least, std::max(least, most), false};
}

void apply_g1_ergonomics(Ergonomics& jvm) {
  Flags& flags = jvm.flags;
  check_own_flags(jvm);
  jvm.count_workers();
  if (flags.conc_gc_threads == 0) flags.conc_gc_threads = std::max(1U, (flags.parallel_gc_threads + 2) / 4);
  const G1JdkRules& rules = g1_rules_of(jvm.setup.jdk);
  if (rules.bounds_marking_threads) jvm.require_order(&Flags::conc_gc_threads, &Flags::parallel_gc_threads);
  set_unless_given(jvm, kG1ConcRefinementThreads, flags.parallel_gc_threads);
  if (!kG1UseConcRefinement.is_on_in(flags)) kG1ConcRefinementThreads.set_in(flags, 0);
  if (!jvm.request.gives(&Flags::gc_time_ratio) || flags.gc_time_ratio == 0) flags.gc_time_ratio = 12;
  jvm.unless_given(&Flags::max_gc_pause_millis, 200);
  set_unless_given(jvm, kGCPauseIntervalMillis, flags.max_gc_pause_millis + 1);
  jvm.unless_given(&Flags::parallel_ref_proc_enabled, flags.parallel_gc_threads > 1);
  size_regions_and_heap(jvm);
  set_unless_given(jvm, kG1EagerReclaimRemSetThreshold, rules.listed_cards(jvm.setup.geometry.region_size));
}

}  // namespace gcsim
