#pragma once

#include <optional>

#include "model/collectors/generational/generational_heap.h"
#include "model/collectors/parallel/card_stripes.h"

namespace gcsim {

// Parallel's old generation: one space that fills from the bottom, and grows whenever it must.
class PSOldGen {
 public:
  PSOldGen(const JvmSetup& jvm, GenerationalHeap& heap) : jvm_(jvm), heap_(heap) {
    set_capacity(jvm.geometry.old.initial);
  }

  [[nodiscard]] OldUsage usage() const { return {space.used(), space.capacity(), jvm_.geometry.old.max}; }

  // A request that fails leaves the generation grown to its limit.
  std::optional<Address> allocate(Words size);
  void resize(Bytes wanted);
  // The dead space that it left between objects is filled. If anything stays young, all cards are dirty, unused ones
  // too.
  void note_compaction();

  Space space;
  ObjectStarts starts;

 private:
  void set_capacity(Bytes capacity);

  const JvmSetup& jvm_;
  GenerationalHeap& heap_;
  Bytes largest_capacity_;
};

}  // namespace gcsim
