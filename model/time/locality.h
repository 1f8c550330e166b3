#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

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

  // Whether the object continues no stream. If so, it replaces the one that began first. Which stream it continues is
  // more than the host can predict, so there is no branch.
  bool jumps_to(Extent object) {
    unsigned apart = 0;
#pragma GCC unroll 8
    for (std::size_t i = kStreams; i-- > 0;) {
      const std::uint64_t margins = (highest_starts_[i] - object.start.count) | (object.end.count - lowest_ends_[i]);
      apart = 2 * apart + static_cast<unsigned>(margins >> 63U);
    }
    const bool jumps = apart == (1U << kStreams) - 1;
    const std::size_t stream =
        static_cast<std::size_t>(std::countr_one(apart)) % kStreams + jumps * (jumps_ % kStreams);
    jumps_ += jumps ? 1 : 0;
    highest_starts_[stream] = object.end.count + kNear.count;
    lowest_ends_[stream] = object.start.count - kNear.count;
    return jumps;
  }

 private:
  using Bounds = std::array<std::uint64_t, kStreams>;

  static constexpr Bounds all(std::uint64_t bound) {
    Bounds bounds{};
    bounds.fill(bound);
    return bounds;
  }

  // Of an object that continues each stream. They wrap around, as the differences from them do.
  Bounds highest_starts_ = all(kNear.count);
  Bounds lowest_ends_ = all(0 - kNear.count);
  std::size_t jumps_ = 0;
};

}  // namespace gcsim
