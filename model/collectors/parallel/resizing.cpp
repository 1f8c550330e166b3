#include "model/collectors/parallel/resizing.h"

#include <algorithm>

#include "model/collectors/generational/initial_sizes.h"

namespace gcsim {
namespace {

// The least that a survivor space with these contents can be cut to.
Bytes least_survivor(Bytes used) { return std::max(align_up(used, kParallelAlignment), kParallelAlignment); }

}  // namespace

YoungLayout initial_young_layout(const HeapGeometry& geometry) {
  const Bytes eden = geometry.initial_eden();
  const Bytes middle = eden + geometry.initial_survivor;
  return {.eden = eden,
          .from = {middle, geometry.young.initial},
          .to = {eden, middle},
          .committed = geometry.young.initial};
}

// Models PSYoungGen::resize_generation.
YoungLayout commit_young(YoungLayout layout, YoungSizes wanted, Bytes upper_used, const GenerationSizes& limits) {
  YoungLayout::Extent& upper = layout.from.start > layout.to.start ? layout.from : layout.to;
  const Bytes pinned = upper.start + least_survivor(upper_used);
  layout.committed = std::max({std::min(wanted.total(), limits.max), limits.min, pinned});
  upper.end = std::min(upper.end, layout.committed);
  return layout;
}

// Models PSYoungGen::resize_spaces.
YoungLayout place_young_spaces(YoungLayout layout, YoungSizes wanted, Bytes from_used, const GenerationSizes& limits) {
  if (layout.has(wanted)) return layout;
  const Bytes below_top = excess(layout.committed, wanted.survivor);
  if (layout.from.start < layout.to.start) {
    if (below_top < layout.from.end) layout.from.end = layout.from.start + least_survivor(from_used);
    layout.to = {std::max(below_top, layout.from.end), layout.committed};
  } else {
    layout.to.end = std::min(below_top, layout.from.start);
    layout.to.start = std::max(excess(layout.to.end, wanted.survivor), kParallelAlignment);
  }
  // At the generation's least size, memory that nothing wants goes to eden instead of lying in a gap.
  const Bytes room = std::min(layout.from.start, layout.to.start);
  layout.eden = wanted.total() <= limits.min ? room : std::min(wanted.eden, room);
  return layout;
}

// Models PSOldGen::expand.
Bytes grown_old_capacity(Bytes capacity, Bytes need, const GenerationSizes& limits, const Flags& flags) {
  const Bytes enough = capacity + align_up(need, kParallelAlignment);
  const Bytes ample = std::max(enough, capacity + align_up(flags.min_heap_delta_bytes, kParallelAlignment));
  return ample <= limits.max ? ample : std::min(enough, limits.max);
}

// Models PSOldGen::resize.
Bytes resized_old_capacity(Bytes capacity, Bytes wanted, const GenerationSizes& limits, const Flags& flags) {
  return wanted > capacity ? grown_old_capacity(capacity, wanted - capacity, limits, flags) : wanted;
}

}  // namespace gcsim
