#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "sim/options/base/word.h"

namespace gcsim {

struct Place {
  std::string file;  // Empty for gcsim's own command line.
  std::uint64_t line = 0;

  // "start.sh:3", or "command line".
  [[nodiscard]] std::string brief() const;
  // "line 3 of start.sh", or "the command line".
  [[nodiscard]] std::string in_words() const;
  // Throws an InputError with the file and the line in front.
  [[noreturn]] void fail(std::string_view message) const;
  // Fails so if something here is nested too deep.
  void check_depth(std::size_t depth) const;
  // Fails so if the option here makes too many.
  void check_option_count(std::size_t count) const;
};

struct PlacedOption {
  std::string text;
  Place place;
  std::string variable;  // That it was in, if any.
};

PlacedOption placed(const Word& word, const std::string& file);

// How much is said about an option that the JVM does not get.
enum class Notice : std::uint8_t {
  listed,   // Only `flags` shows it: the file plainly says so, or a caveat covers it.
  warning,  // The file's writer may not expect it.
  caveat,   // It may reach the JVM in a way that gcsim does not follow.
};

struct LeftOutOption {
  PlacedOption option;
  std::string reason;  // Goes on from the option: "comes after app.jar, so ...".
  Notice notice = Notice::listed;
};

// All that reading options has to say besides the options.
struct Diagnostics {
  std::vector<LeftOutOption> left_out;
  std::vector<std::string> warnings;
  std::vector<std::string> caveats;  // Where a JVM started from these files might get other options.

  // Adds the warnings and caveats that `left_out` calls for, and drops what is said twice.
  void complete();
};

}  // namespace gcsim
