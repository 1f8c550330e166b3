#pragma once

// How the generations of Serial and CMS grow and shrink.

#include <cstddef>

#include "model/collectors/generational/generational_heap.h"
#include "model/config/jvm_setup.h"
#include "model/spaces/space.h"

namespace gcsim {

// The capacity of which `free_percent` would be free.
Bytes capacity_leaving(unsigned free_percent, Bytes used, Bytes least);

// By how much the old generation grows when it needs `wanted` more. Models CardGeneration::expand.
Bytes old_growth_for(Bytes wanted, Bytes least_step, OldUsage old);

// Keeps the old generation's free share between MinHeapFreeRatio and MaxHeapFreeRatio. Models
// CardGeneration::compute_new_size.
class OldSizing {
 public:
  // The capacity after a full collection.
  Bytes new_capacity(OldUsage old, Bytes capacity_before_pause, const JvmSetup& jvm);

 private:
  // A program that calls System.gc() between its phases would only grow back, so shrinking starts gently.
  unsigned shrink_percent_ = 0;
};

// Sizes the young generation by the old one, if both survivor spaces are empty. Models
// DefNewGeneration::compute_new_size.
void resize_young(GenerationalHeap& heap, Bytes old_capacity, std::size_t threads, const JvmSetup& jvm);

}  // namespace gcsim
