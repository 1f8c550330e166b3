#pragma once

#include "sim/engine/trial.h"
#include "sim/studies/fit/fitted_program.h"

namespace gcsim {

// What `gcsim run` would simulate for the program's scenario.
Trial trial_of(const FittedProgram& program);

}  // namespace gcsim
