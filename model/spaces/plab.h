#pragma once

#include <optional>

#include "model/base/layout.h"
#include "model/spaces/space.h"

namespace gcsim {

// A piece of a space that one GC worker fills without asking the others. The space counts all of it as used. Its last
// words are never handed out, so that a filler always fits what is left. Models ParGCAllocBuffer and PSPromotionLAB.
class Plab {
 public:
  Plab() = default;
  Plab(Address start, Words size, Words filler) : usable_(Space::of(start, excess(size, filler))), size_(size) {}

  std::optional<Address> allocate(Words size) { return usable_.allocate(size); }

  [[nodiscard]] Words size() const { return size_; }
  [[nodiscard]] Words room() const { return usable_.room(); }
  // What giving it up now would leave empty.
  [[nodiscard]] Words waste() const { return size_ - (usable_.top - usable_.bottom); }

 private:
  Space usable_;
  Words size_;
};

}  // namespace gcsim
