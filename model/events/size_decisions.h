#pragma once

// What Parallel's adaptive size policy is given, and what it decides, with the figures that it went by.

#include "model/base/units.h"

namespace gcsim {

struct ScavengeSample {
  Bytes survived;
  Bytes promoted;
  bool overflow;
};

struct SurvivorDecision {
  float survived_padded_avg;
  float promoted_padded_avg;
  float pretenured_padded_avg;
  unsigned threshold;
  Bytes target_size;
};

struct SizeChoice {
  Bytes before;
  Bytes desired;
  Bytes unlimited;  // What was wanted before the limit applied.
  Bytes limit;
};

struct GenerationSizesDecision {
  double minor_cost;
  double major_cost;
  double mutator_cost;
  double throughput_goal;
  Bytes live_space;
  Bytes free_space;
  SizeChoice eden;
  SizeChoice promo;  // After a young collection it stays as it was.
  bool full;
  Bytes live_space_for_eden{};  // JDK 8 sizes eden before it samples the old generation.
  Bytes eden_capacity{};
  Bytes avg_young_live{};
  Bytes avg_old_live{};
  Bytes old_headroom{};  // The old generation's limit less `avg_old_live`.
};

}  // namespace gcsim
