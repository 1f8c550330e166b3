#pragma once

// The first and the last step of every full collection that marks and then compacts.

#include "model/references/reference_processor.h"
#include "model/runtime/runtime.h"
#include "model/time/executor.h"
#include "model/tracing/marks.h"

namespace gcsim {

struct FullMarking {
  SoftReferences soft;
  MarkingOrder order;
  Picoseconds cost_per_object;
};

struct MarkedHeap {
  Marks marks;
  Bitmap<Oop> before_references{};  // Without what their processing has kept alive.
  bool has_soft_references = false;
};

// Charges the fixed cost, marks all that the roots reach, and processes the references.
MarkedHeap mark_heap(Runtime& runtime, ReferenceProcessor& references, Executor& executor, const FullMarking& how,
                     CollectionRecord& record);

// Once the unmarked objects are gone and the references enqueued. What soft references or waiting finalizers keep alive
// takes another walk of the heap, if there are any.
void record_compaction(const Runtime& runtime, const MarkedHeap& marked, CollectionRecord& record);

}  // namespace gcsim
