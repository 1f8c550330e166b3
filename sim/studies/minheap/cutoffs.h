#pragma once

// A heap that barely holds a program collects fully again and again, which takes a simulation as long as it would take
// a JVM. These end such a run as soon as what is asked of it is known.

#include <memory>

#include "sim/engine/trial.h"
#include "sim/studies/minheap/live_bounds.h"

namespace gcsim {

// Once the heap has shown room for all that the program will ever keep alive. That is never, if objects may outlive
// their death, as those with finalizers do.
Cutoff once_sure_to_complete(const JvmConfig& config, std::shared_ptr<const LiveBounds> bounds);

// Once collections have taken far more than that share of the whole run's time.
Cutoff once_over_share_of_time(const JvmConfig& config, const LiveBounds& bounds, double percent);

// Once its full collections have cost about as much as a few ordinary runs.
Cutoff once_costly(const LiveBounds& bounds);

}  // namespace gcsim
