#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "model/base/ids.h"

namespace gcsim {

// Objects by the tick at which each is due. A binary heap would miss the cache at every level; here an object is
// appended to a few buckets, each 64 times finer than the last (Varghese and Lauck's hierarchical timing wheel).
class TimingWheel {
 public:
  // `tick` must not lie before the last one given to `take_due`.
  void add(ObjectId object, std::uint64_t tick) {
    const auto level = static_cast<unsigned>(std::bit_width((tick ^ now_) | 1) - 1) / kDigitBits;
    const std::uint64_t digit = (tick >> (level * kDigitBits)) % kBuckets;
    levels_[level].buckets[digit].push_back({object, tick});
    levels_[level].occupied |= 1ULL << digit;
    occupied_levels_ |= 1U << level;
  }

  // Moves the objects that are due at `tick` or before to the end of `due`, earliest first.
  void take_due(std::uint64_t tick, std::vector<ObjectId>& due);

 private:
  static constexpr unsigned kDigitBits = 6;
  static constexpr std::size_t kBuckets = 1U << kDigitBits;

  struct Entry {
    ObjectId object;
    std::uint64_t tick;
  };

  // Level n holds the entries whose tick first differs from `now_` in digit n, by that digit.
  struct Level {
    std::uint64_t occupied = 0;
    std::array<std::vector<Entry>, kBuckets> buckets;
  };

  std::uint64_t now_ = 0;
  unsigned occupied_levels_ = 0;
  std::array<Level, 64 / kDigitBits + 1> levels_;
};

}  // namespace gcsim
