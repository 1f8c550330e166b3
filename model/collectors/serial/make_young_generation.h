#pragma once

#include <memory>

#include "model/collectors/parnew/par_new.h"
#include "model/collectors/serial/def_new.h"

namespace gcsim {

// The one that UseParNewGC chooses.
inline std::unique_ptr<YoungGeneration> make_young_generation(Runtime& runtime, GenerationalHeap& heap,
                                                              OldGeneration& old, PromotionBuffers& buffers) {
  if (runtime.flags().use_par_new_gc) return std::make_unique<ParNew>(runtime, heap, old, buffers);
  return std::make_unique<DefNew>(runtime, heap, old);
}

}  // namespace gcsim
