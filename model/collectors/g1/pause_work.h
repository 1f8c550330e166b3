#pragma once

#include <cstdint>

#include "model/base/units.h"

namespace gcsim {

// What one young or mixed pause did, and what each part took its mean worker.
struct PauseWork {
  std::uint64_t pending_cards = 0;  // In the log as it began,
  std::uint64_t logged_cards = 0;   // and those of them that it merged.
  std::uint64_t set_cards = 0;      // Merged from remembered sets.
  std::uint64_t scanned_cards = 0;
  Bytes copied;
  std::uint64_t young_regions = 0;
  std::uint64_t old_regions = 0;

  Duration merging{};
  Duration evacuating{};  // By the clock. The next two are parts of it.
  Duration scanning{};
  Duration copying{};
  Duration per_region{};
  Duration whole{};
};

}  // namespace gcsim
