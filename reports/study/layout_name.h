#pragma once

#include <string>
#include <string_view>

#include "model/base/layout.h"

namespace gcsim {

inline constexpr std::string_view kDefaultLayoutName = "default";

// "default", "compact headers", "uncompressed pointers" and so on.
std::string name_of(const ObjectLayout& layout);

}  // namespace gcsim
