#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace gcsim {

// Each includes those before it.
enum class LogLevel : std::uint8_t { info, debug, trace };

// The most detailed level at which any output of these -Xlog options takes lines with these tags, such as "gc,age".
// It is never below `info`, since gc.log always has what -Xlog:gc* prints.
LogLevel selected_level(std::span<const std::string> options, std::string_view tags);

}  // namespace gcsim
