#pragma once

#include <optional>

#include "sim/engine/trial.h"

namespace gcsim {

// The host time that a trial is likely to take on one thread, in seconds, from a short run of its start. None if its
// workload cannot tell how far that got.
std::optional<double> estimate_seconds(const Trial& trial);

}  // namespace gcsim
