#pragma once

#include <cstddef>
#include <string>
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

}  // namespace gcsim
