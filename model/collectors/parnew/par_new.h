#pragma once

#include <optional>

#include "model/collectors/generational/generational_heap.h"
#include "model/collectors/generational/generations.h"
#include "model/spaces/plab_stats.h"

namespace gcsim {

// How ParNew's workers get room in the old generation.
class PromotionBuffers {
 public:
  virtual ~PromotionBuffers() = default;

  // It grows the generation if it must.
  virtual std::optional<Address> promote_for(unsigned worker, Words size) = 0;
  // Whether no object is promoted once one has failed.
  [[nodiscard]] virtual bool gives_up_on_failure() const { return false; }
  // The workers have promoted all that they will in this collection.
  virtual void retire_buffers() = 0;
};

// The young generation that is collected by a gang of workers, over CMS or over Tenured: what it keeps from one
// collection to the next. Models ParNewGeneration.
class ParNew final : public YoungGeneration {
 public:
  ParNew(Runtime& runtime, GenerationalHeap& heap, OldGeneration& old, PromotionBuffers& buffers);

  [[nodiscard]] GcPhase phase() const override { return GcPhase::par_new; }
  std::optional<Bytes> scavenge(CollectionRecord& record, unsigned tenuring_threshold) override;
  [[nodiscard]] bool keeps_threshold_on_failure() const override {
    return runtime_.jdk().cms.par_new_keeps_threshold_on_failure;
  }
  [[nodiscard]] std::optional<unsigned> workers() const override { return workers_; }

 private:
  Runtime& runtime_;
  GenerationalHeap& heap_;
  OldGeneration& old_;
  PromotionBuffers& buffers_;
  ReferenceProcessor references_;
  unsigned workers_;
  PLABStats plab_stats_;
};

}  // namespace gcsim
