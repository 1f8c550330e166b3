#pragma once

#include <array>
#include <cstddef>

#include "model/base/layout.h"
#include "model/base/units.h"

namespace gcsim {

// All that the costs know of caches: a processor reads ahead along a few streams of nearby addresses, and has to wait
// for any other.
class Locality {
 public:
  static constexpr std::size_t kStreams = 8;
  static constexpr Words kNear = to_words(Bytes{512});

  static constexpr Bytes kCacheSize = 32 * kMiB;  // The last level, of the machine that the costs are from.

  struct Extent {
    Address start;
    Address end;
  };

  // Whether the object continues no stream. If so, it replaces the one that began first.
  bool jumps_to(Extent object) {
    for (Extent& last : streams_) {
      if (object.start > last.end + kNear || last.start > object.end + kNear) continue;
      last = object;
      return false;
    }
    streams_[jumps_++ % kStreams] = object;
    return true;
  }

 private:
  std::array<Extent, kStreams> streams_{};
  std::size_t jumps_ = 0;
};

}  // namespace gcsim
