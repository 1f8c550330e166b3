#pragma once

#include "model/collectors/generational/generational_heap.h"
#include "model/tracing/pause.h"

namespace gcsim {

// Tells the promotion estimator the outcome, and then ends the collection, whose record thus has the new estimate.
void end_collection(Collection& collection, const GenerationalHeap& heap, unsigned tenuring_threshold,
                    GCStats& promotion);

}  // namespace gcsim
