#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <ostream>
#include <string_view>

#include "model/base/units.h"
#include "reports/gc_log/log_selection.h"

namespace gcsim {

// Puts the JVM's default decorations before each line: "[0.592s][info][gc,start] GC(8) ".
class UnifiedOutput {
 public:
  explicit UnifiedOutput(std::ostream& out) : out_(out) {}

  void write(std::string_view tags, std::string_view message, LogLevel level = LogLevel::info);

  // Of the lines that follow.
  Duration uptime{};
  std::optional<std::uint64_t> number;

 private:
  std::ostream& out_;
  std::array<std::size_t, 3> widths_{};  // A decoration is padded to the longest of its kind so far.
};

}  // namespace gcsim
