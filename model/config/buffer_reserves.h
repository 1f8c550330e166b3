#pragma once

#include <algorithm>

#include "model/base/layout.h"
#include "model/config/jvm_setup.h"

namespace gcsim {

// The words that a buffer keeps at its end.
constexpr Words size_of(Filler filler, const ObjectLayout& layout) {
  return filler == Filler::int_array ? layout.smallest_array() : layout.smallest_instance();
}

// A filler of one word fits any gap.
constexpr Words room_for(Filler filler, const ObjectLayout& layout) {
  return size_of(filler, layout) > Words{1} ? size_of(filler, layout) : Words{};
}

// The end of a TLAB is kept for the filler that retiring it leaves, and so that no prefetch strays past the heap.
inline Words tlab_reserve(const JvmSetup& jvm) {
  const Flags& flags = jvm.flags;
  const Words filler = room_for(jvm.jdk.tlabs.filler, jvm.layout);
  if (!jvm.jdk.tlabs.reserves_for_prefetch || !jvm.may_use_c2) return filler;
  const unsigned lines = std::max(flags.allocate_prefetch_lines, flags.allocate_instance_prefetch_lines) + 2;
  return std::max(filler, to_words(flags.allocate_prefetch_distance + flags.allocate_prefetch_step_size * lines));
}

}  // namespace gcsim
