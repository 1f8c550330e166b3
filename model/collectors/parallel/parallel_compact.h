#pragma once

#include "model/collectors/generational/generational_heap.h"
#include "model/collectors/parallel/dense_prefix.h"
#include "model/events/records.h"
#include "model/references/reference_processor.h"
#include "model/tracing/marks.h"

namespace gcsim {

// Parallel Old: marks and compacts the whole heap on GC workers. Where objects end up does not depend on how many
// there are. Models PSParallelCompact.
class PSParallelCompact {
 public:
  struct Request {
    unsigned workers;
    SoftReferences soft;
    bool maximum_compaction;
  };

  PSParallelCompact(Runtime& runtime, GenerationalHeap& heap, Space& old, ReferenceProcessor& references)
      : runtime_(runtime), heap_(heap), old_(old), references_(references) {}

  void collect(const Request& request, CollectionRecord& record);

 private:
  Address choose_prefix_end(const Request& request, const Marks& marks, Bytes heap_live);

  Runtime& runtime_;
  GenerationalHeap& heap_;
  Space& old_;
  ReferenceProcessor& references_;
  MaximumCompactionSchedule schedule_;
};

}  // namespace gcsim
