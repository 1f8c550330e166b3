#pragma once

#include <optional>

#include "model/collectors/generational/generational_heap.h"
#include "model/collectors/generational/generations.h"
#include "model/collectors/generational/resizing.h"

namespace gcsim {

// Serial's old generation: one space that fills from the bottom and is compacted.
class TenuredGeneration final : public OldGeneration {
 public:
  TenuredGeneration(Runtime& runtime, GenerationalHeap& heap);

  [[nodiscard]] GcPhase phase() const override { return GcPhase::tenured; }
  [[nodiscard]] OldUsage usage() const override {
    return {space_.used(), space_.capacity(), runtime_.config.geometry.old.max};
  }
  [[nodiscard]] GCStats& promotion_average() override { return stats_; }
  [[nodiscard]] Picoseconds promotion_cost() const override { return runtime_.costs().promote_object; }

  std::optional<Address> allocate(Words size) override { return space_.allocate(size); }
  std::optional<Address> grow_and_allocate(Words size) override {
    grow_for(size);
    return space_.allocate(size);
  }
  std::optional<Address> promote(Words size) override {
    if (size > space_.room()) grow_for(size);
    return space_.allocate(size);
  }

  [[nodiscard]] std::optional<Reason> should_collect(Bytes capacity_before_pause) const override;
  void collect(const FullCollectionRequest& request, CollectionRecord& record) override;
  void resize(Bytes capacity_before_pause) override;

 private:
  void grow_for(Words size);
  void set_capacity(Bytes capacity);

  Runtime& runtime_;
  GenerationalHeap& heap_;
  Space space_;
  GCStats stats_;
  OldSizing sizing_;
  ReferenceProcessor references_;
};

}  // namespace gcsim
