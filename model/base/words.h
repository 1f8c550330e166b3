#pragma once

#include <string_view>
#include <vector>

namespace gcsim {

// At blanks and line breaks.
std::vector<std::string_view> split_words(std::string_view text);

}  // namespace gcsim
