#pragma once

#include "model/collectors/parallel/dense_prefix.h"
#include "model/events/records.h"
#include "model/references/reference_processor.h"
#include "model/runtime/runtime.h"

namespace gcsim {

// Parallel Old: marks and compacts the whole heap on GC workers. Where objects end up does not depend on how many
// there are. Models PSParallelCompact.
class PSParallelCompact {
 public:
  struct Request {
    std::uint64_t number;  // Among full collections, from 1.
    unsigned workers;
    SoftReferences soft;
    bool maximum_compaction;
  };

  void collect(Runtime& runtime, ReferenceProcessor& references, const Request& request, Space& old,
               CollectionRecord& record);

 private:
  Address choose_prefix_end(const Runtime& runtime, const Request& request, const Space& old, Bytes heap_live);

  MaximumCompactionSchedule schedule_;
};

}  // namespace gcsim
