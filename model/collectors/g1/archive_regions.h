#pragma once

#include <optional>

#include "model/collectors/g1/g1_heap.h"

namespace gcsim {

// The old regions at the heap's top that hold the class-data archive.
class ArchiveRegions {
 public:
  explicit ArchiveRegions(G1Heap& heap) : heap_(heap) {}

  // No object may cross a region's end, so this room lies beyond the heap, and `move_in` places each object.
  [[nodiscard]] std::optional<Space> make_room(Words size) const;
  [[nodiscard]] bool is_in_that_room(Oop object) const { return heap_.objects[object].address() >= heap_end(); }
  void move_in(Oop settled);

  // Stands in for an archive that the recording lacks, because the collector that it was made under loads none.
  void pin_if_missing();

 private:
  [[nodiscard]] Address heap_end() const { return to_words(heap_.runtime.config.geometry.old.max); }

  G1Heap& heap_;
  G1Region* lowest_ = nullptr;
};

}  // namespace gcsim
