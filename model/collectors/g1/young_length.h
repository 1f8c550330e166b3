#pragma once

// How many regions eden and the survivors may have before the next pause. Values in, values out.

#include <cstdint>
#include <functional>

#include "model/collectors/g1/g1_ergonomics.h"
#include "model/events/reason.h"

namespace gcsim {

// What collecting an eden of some length is predicted to take.
struct EdenPrediction {
  double ms;
  double surviving_regions;
};

// Counts are of regions.
struct YoungLengthInputs {
  YoungBounds bounds;
  std::uint64_t survivors = 0;
  std::uint64_t eden = 0;  // In use already.
  std::uint64_t free = 0;  // After the last pause.
  std::uint64_t reserve = 0;
  std::uint64_t eden_for_interval = 0;  // What will be allocated before the window of pauses has room for another.
  Duration interval{};
  double goal_ms = 0;
  double base_ms = 0;  // All of the pause but eden's part.
  double safety = 1;   // So many times the predicted survivors must fit the free regions.
  std::function<EdenPrediction(std::uint64_t)> predict_eden;
  bool is_early = false;  // JDK 17's rule, under which a mixed pause has the shortest eden.
  bool is_mixed = false;
};

struct YoungLength {
  std::uint64_t desired;  // If there were no reserve to keep.
  std::uint64_t target;
  Reason reason;
};

// Models G1Policy::calculate_young_desired_length and calculate_young_target_length.
YoungLength choose_young_length(const YoungLengthInputs& given);

}  // namespace gcsim
