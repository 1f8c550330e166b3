#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <fmt/format.h>

namespace gcsim {

// Counts one kind of thing that an imported file gets wrong, or that events cannot express.
class Tally {
 public:
  void add(std::uint64_t line) { first_line_ = count_++ == 0 ? line : std::min(first_line_, line); }

  // Adds a warning if there was any. `what` names them in the plural, and says what became of them.
  void report(std::string_view file, std::string_view what, std::vector<std::string>& warnings) const {
    if (count_ > 0) warnings.push_back(fmt::format("{}: {}: {}, first on line {}", file, what, count_, first_line_));
  }

 private:
  std::uint64_t count_ = 0;
  std::uint64_t first_line_ = 0;
};

}  // namespace gcsim
