#pragma once

// A collection costs the host time for each card of the old generation, however few its objects are. So a program with
// a large heap is searched in miniature: every size is divided by one number, and the times stay.

#include "reports/measures/run_measures.h"
#include "sim/studies/fit/fitted_program.h"

namespace gcsim {

// A power of two that leaves the spaces and what survives large beside the JVM's roundings. It may be 1.
unsigned miniature_scale(const FittedProgram& program);

// Only its trials mean anything: its options are still the original's.
FittedProgram in_miniature(FittedProgram program, unsigned scale);
// The sizes that a search compares.
RunMeasures in_miniature(RunMeasures measures, unsigned scale);

// Gives the program what a search has found for its miniature.
void enlarge_findings(FittedProgram& program, const FittedProgram& miniature, unsigned scale);

}  // namespace gcsim
