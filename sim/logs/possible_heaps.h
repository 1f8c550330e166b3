#pragma once

#include <optional>
#include <vector>

#include "model/config/options.h"
#include "sim/logs/base/logged_run.h"

namespace gcsim {

// The capacities in a log, if it has any. The young generation's are without to-space.
std::optional<HeapGeometry> geometry_seen(const LoggedRun& run);

struct PossibleHeap {
  HeapGeometry geometry;
  bool stated = false;  // By the options. Otherwise it is worked out from the log.
};

// The limits that the generations may have had, the likeliest first.
std::vector<PossibleHeap> possible_heaps(const LoggedRun& run, const Request& request, const JvmSetup& setup);

}  // namespace gcsim
