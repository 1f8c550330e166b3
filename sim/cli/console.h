#pragma once

#include <iosfwd>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace gcsim {

struct Console {
  std::ostream& out;                     // Results.
  std::ostream& err;                     // Progress and warnings.
  bool err_is_terminal = false;          // So a line of it can be written over.
  std::vector<std::string> arguments{};  // As typed, without the program's name.

  void warn(std::string_view message) const;
  void warn(std::span<const std::string> messages) const;
  // For a command that shows no result to go with them.
  void caveats(std::span<const std::string> sentences) const;
  // "gcsim" and the arguments.
  [[nodiscard]] std::vector<std::string> command() const;
};

}  // namespace gcsim
