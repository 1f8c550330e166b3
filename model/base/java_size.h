#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "model/base/units.h"

namespace gcsim {

// A size as `java` takes it: digits, and perhaps k, m, g or t in either case. Nothing if it is not one, or overflows.
std::optional<Bytes> parse_java_size(std::string_view text);

// The shortest text that parse_java_size reads back, such as "64m".
std::string java_size(Bytes size);

}  // namespace gcsim
