#pragma once

#include <vector>

#include "model/config/tuned_flag.h"

namespace gcsim {

// What `tune` varies under Serial, Parallel and CMS alike.
inline std::vector<TunedFlag> generational_flags_to_tune() {
  return joined_flags(
      {young_flags_to_tune(),
       memory_flags_to_tune(),
       {{.name = "PromotedPadding", .values = {0, 1, 3}, .price = "Below 3, a promotion is more likely to fail."},
        {.name = "AdaptiveSizePolicyWeight"},
        {.name = "PretenureSizeThreshold"},
        {.name = "DisableExplicitGC",
         .values = {1},
         .price = "The JDK calls System.gc() when direct buffers reach their limit, and with this they run out."}}});
}

}  // namespace gcsim
