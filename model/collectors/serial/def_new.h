#pragma once

#include "model/collectors/generational/generational_heap.h"
#include "model/collectors/generational/generations.h"

namespace gcsim {

// The young generation that one thread collects. Models DefNewGeneration.
class DefNew final : public YoungGeneration {
 public:
  DefNew(Runtime& runtime, GenerationalHeap& heap, OldGeneration& old)
      : runtime_(runtime), heap_(heap), old_(old), references_(runtime, {.span = Span::young}) {}

  [[nodiscard]] GcPhase phase() const override { return GcPhase::def_new; }
  std::optional<Bytes> scavenge(CollectionRecord& record, unsigned tenuring_threshold) override;

 private:
  Runtime& runtime_;
  GenerationalHeap& heap_;
  OldGeneration& old_;
  ReferenceProcessor references_;
};

}  // namespace gcsim
