#pragma once

// How the command line changes a scenario. What it sets outranks the scenario's own value and its sweep.

#include <string>
#include <string_view>
#include <vector>

#include "sim/scenario/scenario_file.h"

namespace gcsim {

struct Assignment {
  // Whether its key is this dotted path, or an object that holds it.
  [[nodiscard]] bool sets(std::string_view path) const;

  std::string key;
  std::string value;
};

// KEY=VALUE, as `--set` takes it.
Assignment parse_assignment(const std::string& text);

void override_value(ScenarioFile& file, const Assignment& assignment);

// Options as `java` spells them. The scenario's JDK reads them, so that must be settled first.
void override_options(ScenarioFile& file, const std::vector<std::string>& options);

// Whether it compares or sweeps JDKs.
bool has_several_jdks(const ScenarioFile& file);

}  // namespace gcsim
