#pragma once

#include "sim/engine/engine.h"
#include "sim/studies/sweep/plan.h"

namespace gcsim {

// Sizes the heap of each setting that awaits its minimum, which takes a search for each workload.
void size_heaps(Plan& plan, Engine& engine);

}  // namespace gcsim
