#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/scenario/scenario_file.h"
#include "sim/studies/sweep/design.h"

namespace gcsim {

// Those that have a flag for the weight.
std::vector<CollectorKind> weighted_collectors();

// An item of `compare.weights`.
std::string weight_as_json(std::optional<unsigned> weight);

// Crosses each setting of the sweep with the collectors, the JDKs and the weights. It writes those into the scenario's
// `compare`, and takes out the axes that they stand in for. What `compare` leaves open comes from those axes, or else
// from the defaults.
StudyDesign design_comparison(ScenarioFile& file);

// The scenario's own sweep, even if it was written for a comparison.
StudyDesign design_without_comparison();

}  // namespace gcsim
