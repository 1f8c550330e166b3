#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "model/base/bitmap.h"
#include "model/base/flat_array.h"
#include "model/objects/id_map.h"
#include "model/objects/object.h"

namespace gcsim {

// The objects that have outlived a collection, in order of allocation. Most are never named again, so entering one is
// an append, and the index that makes a search short is brought up to date by the searches.
class AllocationIndex {
 public:
  // Numbers must ascend.
  void append(AllocationNumber allocation, Oop oop) {
    allocations_.push_back(allocation);
    oops_.push_back(oop);
  }
  void keep_only(const Bitmap<Oop>& kept);

  [[nodiscard]] Oop find(AllocationNumber allocation);
  [[nodiscard]] bool has_any(AllocationNumber first, AllocationNumber end);
  [[nodiscard]] std::span<const Oop> oops() const { return oops_; }
  [[nodiscard]] std::vector<std::span<const std::byte>> room_for(std::size_t count) const {
    return {allocations_.room_for(count), oops_.room_for(count)};
  }

 private:
  // The position of the first entry from `allocation` on.
  std::size_t position_of(AllocationNumber allocation);
  void index_up_to(std::size_t bucket);

  FlatArray<AllocationNumber> allocations_;
  FlatArray<Oop> oops_;
  FlatArray<std::uint32_t> bucket_starts_;  // A bucket is 2^shift_ allocations.
  unsigned shift_ = 0;
};

}  // namespace gcsim
