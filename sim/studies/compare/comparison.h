#pragma once

#include <vector>

#include "sim/scenario/scenario_file.h"

namespace gcsim {

// Writes the weights and collectors of `compare` into the scenario, and takes out the axes that they stand in for. What
// its `compare` leaves open comes from those axes, or else from the defaults.
void settle_comparison(ScenarioFile& file);

// The axes `collector` and `weight`, which stand at `root`.
std::vector<Axis> comparison_axes(const Comparison& comparison, const json::Node& root);

bool is_weight_flag(std::string_view axis_name);

}  // namespace gcsim
