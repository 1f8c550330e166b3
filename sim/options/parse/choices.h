#pragma once

// Where a file has alternatives, the user picks one by a line in it.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "sim/options/base/option_sources.h"
#include "sim/options/parse/script.h"

namespace gcsim {

// The user's choices in one file.
class Choices {
 public:
  // With several files, a choice names its own.
  Choices(std::string file, std::span<const Take> takes, bool is_only_file);

  // The index of the alternative that the user chose, if any.
  std::optional<std::size_t> among(std::span<const LineRange> alternatives);
  // "--take 1 or --take 3", for a message.
  [[nodiscard]] std::string how_to_choose(std::span<const LineRange> alternatives) const;
  // Throws InputError for a choice that chose nothing.
  void check_all_used() const;

 private:
  std::string file_;
  bool is_only_file_;
  std::vector<Take> takes_;
  std::vector<bool> used_;
};

}  // namespace gcsim
