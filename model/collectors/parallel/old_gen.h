#pragma once

#include <optional>

#include "model/collectors/parallel/card_stripes.h"
#include "model/runtime/runtime.h"

namespace gcsim {

// Parallel's old generation: one space that fills from the bottom, and grows whenever it must.
class PSOldGen {
 public:
  explicit PSOldGen(const GenerationSizes& limits) : space(Space::of({}, to_words(limits.initial))), limits_(limits) {}

  [[nodiscard]] OldUsage usage() const { return {space.used(), space.capacity(), limits_.max}; }

  // A request that fails leaves the generation grown to its limit.
  std::optional<Address> allocate(Runtime& runtime, Words size);
  void resize(Runtime& runtime, Bytes wanted);
  // After a compaction. The dead space that it left between objects is filled.
  void record_starts(const Heap& heap);

  Space space;
  ObjectStarts starts;

 private:
  void set_capacity(Heap& heap, Bytes capacity);

  GenerationSizes limits_;
};

}  // namespace gcsim
