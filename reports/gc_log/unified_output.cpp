#include "reports/gc_log/unified_output.h"

#include <algorithm>
#include <iterator>
#include <string>

#include <fmt/format.h>

namespace gcsim {

void UnifiedOutput::write(std::string_view tags, std::string_view message, LogLevel level) {
  constexpr std::array<std::string_view, 3> kLevels{"info", "debug", "trace"};
  const std::string stamp = fmt::format("{:.3f}s", to_seconds(uptime));
  const std::array<std::string_view, 3> decorations{stamp, kLevels[static_cast<std::size_t>(level)], tags};
  std::string line;
  for (std::size_t i = 0; i < decorations.size(); ++i) {
    widths_[i] = std::max(widths_[i], decorations[i].size());
    fmt::format_to(std::back_inserter(line), "[{:{}}]", decorations[i], widths_[i]);
  }
  if (number) fmt::format_to(std::back_inserter(line), " GC({})", *number);
  out_ << line << ' ' << message << '\n';
}

}  // namespace gcsim
