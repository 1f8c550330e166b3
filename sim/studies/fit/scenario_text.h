#pragma once

#include <string>

#include "sim/studies/fit/fitted_workload.h"

namespace gcsim {

// JSON, laid out for people.
std::string workload_text(const FittedWorkload& workload);
std::string scenario_text(const FittedProgram& program);

}  // namespace gcsim
