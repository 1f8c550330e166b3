#pragma once

#include <span>
#include <string>

#include "sim/studies/sweep/plan.h"

namespace gcsim {

// Fills in what the plan's manifest says of its scenario, its settings and its inputs.
void fill_manifest(Plan& plan, const ScenarioFile& file, std::span<const std::string> axes,
                   std::span<const Detail> needed_tables);

}  // namespace gcsim
