#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "sim/system/json/json_types.h"

namespace gcsim {

struct AxisValue {
  json::Node value;
  std::string label;  // What tables show.
};

// One thing that a sweep varies, or several that it varies together.
struct Axis {
  json::Node place;
  std::vector<std::string> names;
  std::vector<std::vector<AxisValue>> points;  // Each has a value for each name.
};

json::Type<std::vector<Axis>> sweep_type();

// The names in a key of `sweep`.
std::vector<std::string> axis_names(const std::string& key);

// These two are for a scenario that has not been checked yet. The name may have an axis of its own, or share one.
bool is_swept(const json::Node& scenario, std::string_view name);
// Each value that is listed for the name, with its place in `copy`, which equals the scenario.
std::vector<std::pair<json::Node, Json*>> swept_values(const json::Node& scenario, std::string_view name, Json& copy);

}  // namespace gcsim
