#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include <nlohmann/json.hpp>

#include "sim/system/json/json_node.h"

namespace gcsim::json {

struct ParsedText {
  Json document;
  std::vector<std::size_t> lines;  // On which each value begins, in the order written.
};

// Throws a PlacedError, with the line, unless the text is JSON within the limits in which no object repeats a key.
// Comments are allowed.
ParsedText parse_text(std::string_view text, const std::string& source);

}  // namespace gcsim::json
