#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <string_view>

#include "sim/system/words.h"

namespace gcsim {

struct LineNumbers {
  std::array<std::uint64_t, 2> wide{};
  std::array<std::uint32_t, 2> narrow{};
};

// What a grammar makes of a line. Which digits the line has may decide its numbers and nothing else.
struct ParsedLine {
  static constexpr std::uint8_t kNothing = 0xFF;

  // These set a number from a word of the line, or throw an InputError that names `field`.
  void parse_wide(std::size_t index, std::string_view word, std::string_view field) {
    numbers.wide[index] = parse_number(word, field, std::numeric_limits<std::uint64_t>::max());
    wide_digits[index] = word;
  }
  void parse_narrow(std::size_t index, std::string_view word, std::string_view field) {
    numbers.narrow[index] =
        static_cast<std::uint32_t>(parse_number(word, field, std::numeric_limits<std::uint32_t>::max()));
    narrow_digits[index] = word;
  }

  std::uint8_t meaning = kNothing;  // The grammar's own code.
  bool is_irregular = false;        // Its numbers are not just its digits, so no other line is parsed by its example.
  LineNumbers numbers;
  // The digits of each number. One that has none is the same for all lines of the shape.
  std::array<std::string_view, 2> wide_digits;
  std::array<std::string_view, 2> narrow_digits;
};

}  // namespace gcsim
