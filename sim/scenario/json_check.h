#pragma once

#include <string>
#include <string_view>

namespace gcsim::json {

// Throws a PlacedError, with the line, unless the text is JSON within the limits in which no object repeats a key.
// Comments are allowed.
void check_text(std::string_view text, const std::string& source);

}  // namespace gcsim::json
