#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace gcsim {

enum class TraceFormat : std::uint8_t { text, binary, garcosim, et1, et2, et3 };
// As `--format` spells them, in the order of TraceFormat.
inline constexpr std::array<std::string_view, 6> kTraceFormatNames{"text", "binary", "garcosim", "et1", "et2", "et3"};

}  // namespace gcsim
