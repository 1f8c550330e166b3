// JDK 7's way to size the generations.

#include <algorithm>

#include <fmt/format.h>

#include "model/base/input_error.h"
#include "model/base/java_size.h"
#include "model/collectors/generational/generation_sizer.h"

namespace gcsim {
namespace {

void check_initial_heap(const GenerationSizer& sizer, const Jdk& jdk) {
  const Flags& flags = sizer.flags;
  const bool young = sizer.heap.initial < flags.new_size + sizer.step;
  const bool old = sizer.old_size_given && flags.old_size >= sizer.heap.initial + sizer.policy.alignment;
  if (!young && !old) return;
  throw InputError(fmt::format("JDK {} needs an initial heap (-Xms, {}) larger than the {} generation ({})",
                               jdk.version, java_size(sizer.heap.initial), young ? "young" : "old",
                               java_size(young ? flags.new_size : flags.old_size)));
}

// Parallel's generations are sized as Serial's are, and rounded afterwards.
void round_generations(HeapGeometry& geometry, Bytes alignment) {
  GenerationSizes& young = geometry.young;
  GenerationSizes& old = geometry.old;
  for (Bytes* size : {&young.min, &young.initial, &young.max, &old.min}) *size = align_up(*size, alignment);
  for (Bytes* size : {&old.initial, &old.max}) *size = std::max(align_down(*size, alignment), old.min);
  young.initial = std::max(young.initial, std::min(4 * kMiB, young.max));
}

}  // namespace

void size_generations_or_refuse(Ergonomics& jvm, const GenerationPolicy& policy) {
  GenerationSizer sizer(jvm, policy, kGenerationAlignment);
  sizer.align_sizes(sizer.step);
  if (jvm.flags.new_size < sizer.smallest_young()) {
    throw InputError(fmt::format("the young generation ({}) must be at least {}", java_size(jvm.flags.new_size),
                                 java_size(sizer.smallest_young())));
  }
  sizer.fit_generations_to_heap();
  check_initial_heap(sizer, jvm.setup.jdk);
  sizer.size_young(sizer.new_size_origin != FlagOrigin::by_default);
  sizer.size_old(jvm.flags.old_size, sizer.step);
  // An OldSize just above the heap leaves the young generation less than nothing, which Parallel rounds up.
  if (sizer.old_size_given && jvm.flags.old_size > sizer.heap.initial) {
    GenerationSizes& young = sizer.geometry.young;
    GenerationSizes& old = sizer.geometry.old;
    young.min = young.initial = sizer.step;
    old.min = old.initial = std::min(jvm.flags.old_size, old.max);
  }
  if (policy.alignment != sizer.step) round_generations(sizer.geometry, policy.alignment);
  sizer.finish();
}

}  // namespace gcsim
