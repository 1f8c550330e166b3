#pragma once

#include <string>

namespace gcsim {

// The JSON Schema of scenario files, in draft 7.
std::string scenario_schema();

// docs/scenario-keys.md.
std::string scenario_reference_page();

}  // namespace gcsim
