// The way to size the generations from JDK 11 on. A flag counts as the user's even after it has been corrected.

#include <algorithm>

#include <fmt/format.h>

#include "model/base/input_error.h"
#include "model/base/java_size.h"
#include "model/collectors/generational/generation_sizer.h"

namespace gcsim {
namespace {

void bound_size_flags(GenerationSizer& sizer, const StartupRules& rules) {
  Flags& flags = sizer.flags;
  const GenerationSizes& heap = sizer.heap;
  const bool new_size_given = sizer.new_size_origin == FlagOrigin::user;
  const Bytes room = (new_size_given ? heap.initial : heap.max) - sizer.step;
  if (new_size_given && flags.new_size > room && heap.initial < heap.max) {
    sizer.warnings.push_back(
        fmt::format("a young generation of {} leaves no room in an initial heap of {}; it starts at {}",
                    java_size(flags.new_size), java_size(heap.initial), java_size(room)));
  }
  flags.new_size = std::max(std::min(flags.new_size, room), sizer.smallest_young());
  if (sizer.has_max_new_size) flags.max_new_size = sizer.below_max_heap(flags.max_new_size);
  flags.old_size = rules.plans_for_old_size ? std::max(flags.old_size, sizer.step) : sizer.step;
  if (sizer.fit_generations_to_heap()) {
    flags.new_size = std::max(flags.new_size, sizer.smallest_young());
    flags.old_size = heap.max - flags.new_size;
  }
  // OldSize alone leaves the rest to the young generation.
  const Bytes rest = excess(heap.initial, flags.old_size);
  if (sizer.old_size_given && !new_size_given && rest >= sizer.smallest_young() && rest <= flags.max_new_size) {
    flags.new_size = rest;
  }
}

GenerationSizes wanted_young(const GenerationSizer& sizer, const StartupRules& rules) {
  const GenerationSizes& heap = sizer.heap;
  const Bytes new_size = sizer.flags.new_size;
  const bool is_given = sizer.new_size_origin == FlagOrigin::user;
  const Bytes max = sizer.has_max_new_size ? sizer.flags.max_new_size : sizer.young_share_of(heap.max);
  if (heap.initial == heap.max) {
    const Bytes fixed = is_given ? new_size : max;
    return {heap.min == heap.max ? fixed : sizer.smallest_young(), fixed, fixed};
  }
  if (is_given) return {std::min(new_size, heap.min - sizer.step), new_size, max};
  const Bytes initial = std::min(sizer.young_share_of(heap.initial), max);
  const Bytes share_of_min = sizer.whole_steps(heap.min / (sizer.flags.new_ratio + 1ULL));
  return {rules.young_floor_follows_min_heap ? std::min(share_of_min, initial) : sizer.smallest_young(), initial, max};
}

}  // namespace

void size_generations_and_balance(Ergonomics& jvm, const GenerationPolicy& policy) {
  Flags& flags = jvm.flags;
  const StartupRules& rules = jvm.setup.jdk.startup;
  GenerationSizer sizer(jvm, policy, policy.alignment);
  const GenerationSizes& heap = sizer.heap;
  if (heap.max < kHeapAlignment) {
    throw InputError(
        fmt::format("the largest heap (-Xmx, {}) must be at least {}", java_size(heap.max), java_size(kHeapAlignment)));
  }
  sizer.align_sizes(kHeapAlignment);
  bound_size_flags(sizer, rules);
  if (jvm.request.gives(&Flags::survivor_ratio) && flags.survivor_ratio > heap.max / sizer.step) {
    throw InputError(
        fmt::format("in a heap of {}, SurvivorRatio can be at most {}", java_size(heap.max), heap.max / sizer.step));
  }

  GenerationSizes& young = sizer.geometry.young;
  GenerationSizes& old = sizer.geometry.old;
  young = wanted_young(sizer, rules);
  old.max = std::max(excess(heap.max, young.max), sizer.step);
  const Bytes wanted_old = std::min(
      sizer.old_size_given ? flags.old_size : std::max(excess(heap.initial, young.initial), sizer.step), old.max);
  if (rules.old_floor_follows_min_heap) {
    old.min = std::min({wanted_old, excess(heap.initial, young.initial), heap.min - young.min});
  } else {
    old.min = sizer.old_size_given ? std::min(wanted_old, heap.min - young.min) : sizer.step;
  }
  // The young generation takes what the old one leaves of the initial heap, as far as its bounds allow.
  young.initial = std::clamp(excess(heap.initial, wanted_old), young.min, young.max);
  old.initial = heap.initial - young.initial;

  flags.min_heap_size = heap.min;
  flags.initial_heap_size = heap.initial;
  flags.new_size = young.initial;
  flags.max_new_size = young.max;
  flags.old_size = old.initial;
  sizer.finish();
}

}  // namespace gcsim
