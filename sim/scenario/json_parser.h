#pragma once

#include <string>
#include <string_view>

#include "sim/scenario/json_node.h"

namespace gcsim::json {

// Throws a PlacedError, with the line, unless the text is JSON within the limits in which no object repeats a key.
// Comments are allowed.
Json parse_text(std::string_view text, const std::string& source);

}  // namespace gcsim::json
