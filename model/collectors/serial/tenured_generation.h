#pragma once

#include <cstdint>

#include "model/collectors/generational/generation_sizing.h"
#include "model/collectors/generational/old_generation.h"

namespace gcsim {

// Serial's old generation: one space that fills from the bottom and is compacted.
class TenuredGeneration final : public OldGeneration {
 public:
  explicit TenuredGeneration(const JvmConfig& config);

  [[nodiscard]] std::string_view name() const override { return "Tenured"; }
  [[nodiscard]] OldUsage usage() const override { return {space_.used(), space_.capacity(), max_capacity_}; }
  [[nodiscard]] GCStats& stats() override { return stats_; }

  std::optional<Address> allocate(Runtime& /*runtime*/, Words size) override { return space_.allocate(size); }
  std::optional<Address> grow_and_allocate(Runtime& runtime, Words size) override {
    grow_for(runtime, size);
    return space_.allocate(size);
  }
  std::optional<Address> promote(Runtime& runtime, Words size) override {
    if (size > space_.room()) grow_for(runtime, size);
    return space_.allocate(size);
  }

  [[nodiscard]] std::optional<Reason> should_collect(Bytes capacity_before_pause) const override;
  void collect(Runtime& runtime, const FullCollectionRequest& request, CollectionRecord& record) override;
  void resize(Runtime& runtime, Bytes capacity_before_pause) override;

 private:
  void grow_for(Runtime& runtime, Words size);
  void set_capacity(Heap& heap, Bytes capacity);

  Space space_;
  Bytes max_capacity_;
  GCStats stats_;
  OldSizing sizing_;
  ReferenceProcessor references_{{.span = Span::old}};
  std::uint64_t collections_ = 0;
};

}  // namespace gcsim
