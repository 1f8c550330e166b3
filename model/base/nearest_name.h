#pragma once

#include <span>
#include <string>
#include <string_view>

namespace gcsim {

// The end of a message about a name that is not among `known`: "; did you mean NAME?" if one is near, otherwise
// "; expected one of A, B, C" if they are few, otherwise nothing.
std::string suggest_name(std::string_view given, std::span<const std::string_view> known);

}  // namespace gcsim
