#pragma once

// How the command line changes a scenario. What it sets outranks the scenario's own value and its sweep.

#include <string>
#include <vector>

#include "sim/scenario/scenario_file.h"

namespace gcsim {

// `assignment` is KEY=VALUE, as `--set` takes it.
void override_value(ScenarioFile& file, const std::string& assignment);

// Options as `java` spells them.
void override_options(ScenarioFile& file, const std::vector<std::string>& options);

}  // namespace gcsim
