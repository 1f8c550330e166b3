#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "sim/logs/parse/segment_builder.h"

namespace gcsim {

// A line of JDK 9 or later: [0.222s][info][gc,heap] GC(0) Tenured: ...
struct DecoratedLine {
  Stamp stamp;
  bool clock_has_no_origin = false;  // `timenanos` and `uptimenanos` look alike.
  bool has_level = false;
  bool has_tags = false;  // Something follows the level.
  bool has_gc_tag = false;
  std::optional<std::uint64_t> number;
  std::string_view message;  // The whole line, if it has neither decorations nor a number.

  [[nodiscard]] bool has_time() const { return stamp.uptime || stamp.date; }
};

// The decorations are the user's choice, and whatever gathered the log may have put brackets of its own before them.
DecoratedLine read_decorations(std::string_view line);

}  // namespace gcsim
