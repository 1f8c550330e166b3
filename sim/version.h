#pragma once

#include <string_view>

namespace gcsim {

std::string_view version();

}  // namespace gcsim
