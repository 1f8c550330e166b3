#pragma once

#include <functional>
#include <span>

#include "reports/measures/run_measures.h"
#include "sim/engine/engine.h"
#include "sim/studies/fit/fitted_program.h"

namespace gcsim {

// A log does not show how the old objects lie in their regions, which decides G1's cycles, mixed pauses and eden. So
// this searches with the simulator for the way in which they die, and for how many there are. `refit_costs` is called
// when the first is chosen. The program gets one of the `last_resorts` only if it fits badly without, and far better
// with it.
void search_old_objects(Engine& engine, FittedProgram& program, const RunMeasures& logged,
                        std::span<const FittedJvm> last_resorts, const std::function<void()>& refit_costs);

}  // namespace gcsim
