#pragma once

#include <optional>

#include "model/collectors/generational/old_generation.h"
#include "model/events/records.h"
#include "model/references/reference_processor.h"
#include "model/runtime/runtime.h"
#include "model/spaces/plab_stats.h"

namespace gcsim {

// How ParNew's workers get room in the old generation.
class PromotionBuffers {
 public:
  virtual ~PromotionBuffers() = default;

  // It grows the generation if it must.
  virtual std::optional<Address> promote_for(Runtime& runtime, unsigned worker, Words size) = 0;
  // The workers have promoted all that they will in this collection.
  virtual void retire_buffers() {}
};

// The young generation that is collected by a gang of workers, over CMS or over Tenured: what it keeps from one
// collection to the next. Models ParNewGeneration.
class ParNew {
 public:
  explicit ParNew(const JvmSetup& jvm);

  // The young generation's reference processor, with a list for each worker.
  static ReferenceProcessor make_reference_processor(const Flags& flags);

  // As `GenerationalCollector::scavenge`.
  Words scavenge(Runtime& runtime, CollectionRecord& record, OldGeneration& old, PromotionBuffers& buffers,
                 ReferenceProcessor& references, unsigned tenuring_threshold);

  // As of the last collection.
  [[nodiscard]] unsigned workers() const { return workers_; }

 private:
  unsigned workers_;
  PLABStats plab_stats_;
};

}  // namespace gcsim
