#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "model/base/bitmap.h"
#include "model/base/flat_array.h"
#include "model/objects/id_map.h"
#include "model/objects/object.h"

namespace gcsim {

// The objects that have outlived a collection, in order of allocation. Most are never named again, so entering one is
// an append, and the index that makes a search short is brought up to date by the searches.
class Directory {
 public:
  // Serials must ascend.
  void append(Serial serial, Ref ref) {
    serials_.push_back(serial);
    refs_.push_back(ref);
  }
  void keep_only(const Bitmap<Ref>& kept);

  [[nodiscard]] Ref find(Serial serial);
  [[nodiscard]] bool has_any(Serial first, Serial end);
  [[nodiscard]] std::span<const Ref> refs() const { return refs_; }

 private:
  // The position of the first entry from `serial` on.
  std::size_t position_of(Serial serial);
  void index_up_to(std::size_t bucket);

  FlatArray<Serial> serials_;
  FlatArray<Ref> refs_;
  FlatArray<std::uint32_t> bucket_starts_;  // A bucket is 2^shift_ serials.
  unsigned shift_ = 0;
};

}  // namespace gcsim
