#pragma once

#include "model/collectors/g1/g1_heap.h"
#include "model/references/reference_processor.h"

namespace gcsim {

struct FullRequest {
  SoftReferences soft = SoftReferences::by_policy;
  bool is_maximal = false;  // It leaves no region as it is, and from JDK 21 moves humongous objects too.
};

// Marks the whole heap, and slides what lives towards its bottom. All of that becomes old, and no region stays tracked.
// Models G1FullCollector.
void mark_and_compact_regions(G1Heap& heap, FullRequest request, CollectionRecord& record);

}  // namespace gcsim
