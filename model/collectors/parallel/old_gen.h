#pragma once

#include <optional>

#include "model/collectors/generational/generational_heap.h"
#include "model/collectors/parallel/card_stripes.h"

namespace gcsim {

// Parallel's old generation: one space that fills from the bottom, and grows whenever it must.
class PSOldGen {
 public:
  PSOldGen(const JvmSetup& jvm, GenerationalHeap& heap)
      : space(Space::of({}, to_words(jvm.geometry.old.initial))), jvm_(jvm), heap_(heap) {}

  [[nodiscard]] OldUsage usage() const { return {space.used(), space.capacity(), jvm_.geometry.old.max}; }

  // A request that fails leaves the generation grown to its limit.
  std::optional<Address> allocate(Words size);
  void resize(Bytes wanted);
  // After a compaction. The dead space that it left between objects is filled.
  void record_starts();

  Space space;
  ObjectStarts starts;

 private:
  void set_capacity(Bytes capacity);

  const JvmSetup& jvm_;
  GenerationalHeap& heap_;
};

}  // namespace gcsim
