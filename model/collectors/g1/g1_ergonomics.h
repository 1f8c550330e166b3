#pragma once

#include <cstdint>

#include "model/config/ergonomics.h"

namespace gcsim {

void apply_g1_ergonomics(Ergonomics& jvm);

// In regions.
struct YoungBounds {
  std::uint64_t least;
  std::uint64_t most;
  bool is_fixed;  // By the flags. Then no prediction has a say.
};

// For a heap that has committed so many regions. Models G1YoungGenSizer.
YoungBounds young_bounds(const JvmSetup& jvm, std::uint64_t regions);

}  // namespace gcsim
