#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "model/config/flag_table.h"
#include "sim/system/json/json_node.h"

namespace gcsim {

// The axis whose values are whole sets of JVM options, added to the scenario's.
inline constexpr std::string_view kOptionsAxis = "options";

// "NewRatio" for "-XX:NewRatio", and "Xmx" for "-Xmx".
std::string_view without_dashes(std::string_view name);

// The flag that an axis or a key of --set is named after: "NewRatio", "-XX:NewRatio", "Xmx" or "-Xmx".
const FlagSpec* flag_named(std::string_view name);

// Whether the name stands for JVM options, and not for a path into the scenario. Paths begin in lower case.
bool names_jvm_options(std::string_view name);

// The options that give such a name its value.
std::vector<std::string> options_for(const std::string& name, const json::Node& value);

}  // namespace gcsim
