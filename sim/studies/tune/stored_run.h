#pragma once

#include <functional>

#include "reports/tables/stored_runs.h"
#include "sim/scenario/scenario_file.h"
#include "sim/studies/results/manifest.h"
#include "sim/studies/sweep/design.h"

namespace gcsim {

// The scenario of one run of a stored study, with that run's options as its `flags`. Throws InputError if a trace is
// gone or has changed.
Scenario scenario_of_run(const Manifest& manifest, const RunRow& run,
                         const std::function<StudyDesign(ScenarioFile&)>& design_of);

}  // namespace gcsim
