// JDK 8's way to size the generations.

#include <algorithm>

#include <fmt/format.h>

#include "model/base/input_error.h"
#include "model/base/java_size.h"
#include "model/collectors/generational/generation_sizer.h"

namespace gcsim {
namespace {

void choose_new_size(GenerationSizer& sizer, Bytes size) {
  sizer.flags.new_size = size;
  sizer.new_size_origin = FlagOrigin::ergonomics;
}

void correct_size_flags(GenerationSizer& sizer) {
  Flags& flags = sizer.flags;
  // A value that had to be rounded no longer counts as the user's.
  sizer.old_size_given = sizer.old_size_given && flags.old_size == sizer.request.flags.old_size;
  flags.new_size = std::max(flags.new_size, sizer.smallest_young());
  if (sizer.has_max_new_size) {
    const bool fills_heap = flags.max_new_size >= sizer.heap.max;
    flags.max_new_size = sizer.below_max_heap(flags.max_new_size);
    if (fills_heap && flags.new_size > flags.max_new_size) choose_new_size(sizer, flags.max_new_size);
  }
  if (sizer.fit_generations_to_heap()) {
    choose_new_size(sizer, std::max(flags.new_size, sizer.smallest_young()));
    flags.old_size = sizer.heap.max - flags.new_size;
    sizer.old_size_given = false;
  }
}

}  // namespace

void size_generations_and_correct(Ergonomics& jvm, const GenerationPolicy& policy) {
  Flags& flags = jvm.flags;
  GenerationSizer sizer(jvm, policy, policy.alignment);
  const GenerationSizes& heap = sizer.heap;
  const HeapGeometry& geometry = sizer.geometry;
  sizer.align_sizes(kHeapAlignment);
  correct_size_flags(sizer);
  if (heap.min == heap.max && sizer.has_max_new_size && flags.max_new_size >= heap.max) {
    throw InputError(
        fmt::format("NewSize ({}) leaves no room in a heap of {}", java_size(flags.max_new_size), java_size(heap.max)));
  }
  sizer.size_young(sizer.new_size_origin == FlagOrigin::user);
  sizer.size_old(std::min(flags.old_size, heap.min - geometry.young.min), sizer.smallest_young());

  flags.initial_heap_size = heap.initial;
  flags.new_size = geometry.young.initial;
  flags.max_new_size = geometry.young.max;
  flags.old_size = geometry.old.initial;
  sizer.finish();
}

}  // namespace gcsim
