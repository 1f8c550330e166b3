#pragma once

#include <string_view>

namespace gcsim {

// Some editors put it at the start of a UTF-8 file.
inline constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

}  // namespace gcsim
