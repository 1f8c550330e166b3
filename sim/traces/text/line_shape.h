#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "sim/traces/text/parsed_line.h"

namespace gcsim {

// A line's text with any digit standing for every digit, and where its numbers are, laid out for vectors of 32 bytes.
struct LineShape {
  static constexpr std::size_t kMaxLength = 64;
  static constexpr std::size_t kWideDigits = 16;
  static constexpr std::size_t kNarrowDigits = 8;
  using DigitMasks = std::array<std::uint8_t, 32>;

  // Numbers that fit cannot overflow, so every line of the shape is as valid as this one.
  static bool fits(std::string_view line, const ParsedLine& parsed);

  LineShape() = default;
  LineShape(std::string_view line, const ParsedLine& parsed);

  // Byte i of a matching line lies from lowest[i] to lowest[i] + range[i].
  alignas(64) std::array<std::uint8_t, kMaxLength> lowest{};
  std::array<std::uint8_t, kMaxLength> range{};
  std::array<DigitMasks, 2> masks{};  // For each wide number; the first also has both narrow ones.
  LineNumbers constants;
  std::array<std::int8_t, 2> wide_at{};
  std::array<std::int8_t, 2> narrow_at{};
  std::uint8_t meaning = ParsedLine::kNothing;
};

}  // namespace gcsim
