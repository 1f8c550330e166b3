#pragma once

#include "reports/measures/run_measures.h"
#include "sim/engine/engine.h"
#include "sim/studies/fit/fitted_program.h"

namespace gcsim {

// The sum of the squares of how far each figure is from the log's, in units of what it may be.
double misfit_of(const RunMeasures& logged, const TrialResult& simulated);
// The same for the total of the pauses.
double misfit_of_pauses(const RunMeasures& logged, const RunMeasures& simulated);

// Corrects the program with the simulator, until its counts are near the log's or a fixed amount of work is done.
//
// The expected values that the lifetimes were fitted with leave out buffers, dead wood, the order of copying and
// resizing. Nor does a log of G1 show how the old objects lie in their regions, which decides cycles, mixed pauses and
// eden.
void search_program(Engine& engine, FittedProgram& program, const RunMeasures& logged);

}  // namespace gcsim
