#pragma once

// Makes a line grammar fast without writing it twice. A line's shape is its text with any digit standing for every
// digit. A trace of millions of lines has a few dozen shapes, so the grammar parses one line of each, and the numbers
// of the others are converted straight from where that line had them, with no branch on their kind or length.

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>
#include <vector>

#include "sim/traces/byte_vector.h"

namespace gcsim {

struct LineNumbers {
  std::array<std::uint64_t, 2> wide{};
  std::array<std::uint32_t, 2> narrow{};
};

// What a grammar makes of a line. Which digits the line has may decide its numbers and nothing else.
struct ParsedLine {
  static constexpr std::uint8_t kNothing = 0xFF;

  std::uint8_t meaning = kNothing;  // The grammar's own code.
  LineNumbers numbers;
  // The digits of each number. A narrow number may have none, and is then the same for all lines of the shape.
  std::array<std::string_view, 2> wide_digits;
  std::array<std::string_view, 2> narrow_digits;

  // Set a number from a word of the line, or throw an InputError that names `field`.
  void parse_wide(std::size_t index, std::string_view word, std::string_view field);
  void parse_narrow(std::size_t index, std::string_view word, std::string_view field);
};

class LineShape {
 public:
  static constexpr std::size_t kMaxLength = 64;

  // Whether a line is short enough, and its numbers too, to have a shape.
  static bool fits(std::string_view line, const ParsedLine& parsed);

  LineShape() = default;  // Matches no line.
  LineShape(std::string_view line, const ParsedLine& parsed);

  // `line` must have its '\n' within `Length` bytes.
  template <std::size_t Length>
  [[nodiscard]] bool matches(const char* line) const {
    ByteVector excess = simde_mm_setzero_si128();
#pragma GCC unroll 4
    for (std::size_t i = 0; i < Length; i += kVectorSize) {
      const ByteVector above_lowest = simde_mm_sub_epi8(load_vector(line + i), load_vector(&lowest_[i]));
      excess = simde_mm_or_si128(excess, simde_mm_subs_epu8(above_lowest, load_vector(&range_[i])));
    }
    return simde_mm_movemask_epi8(simde_mm_cmpeq_epi8(excess, simde_mm_setzero_si128())) == 0xFFFF;
  }

  [[nodiscard]] std::uint8_t meaning() const { return meaning_; }

  // Each number is loaded so that its last digit ends a vector or half of one. Then neighbours are joined: digits
  // into pairs, pairs into fours, and so on.
  [[nodiscard]] LineNumbers numbers_of(const char* line) const {
    const ByteVector first = fours(load_vector(line + wide_at_[0]), wide_masks_[0]);
    const ByteVector second = fours(load_vector(line + wide_at_[1]), wide_masks_[1]);
    const ByteVector halves = eights(first, second);
    const ByteVector wide = simde_mm_add_epi64(simde_mm_mul_epu32(halves, simde_mm_set1_epi64x(100'000'000)),
                                               simde_mm_srli_epi64(halves, 32));
    const ByteVector both = fours(
        simde_mm_unpacklo_epi64(load_vector(line + narrow_at_[0]), load_vector(line + narrow_at_[1])), narrow_masks_);
    const ByteVector narrow = simde_mm_add_epi32(eights(both, both), load_vector(narrow_constants_.data()));

    LineNumbers numbers;
    std::memcpy(numbers.wide.data(), &wide, sizeof numbers.wide);
    std::memcpy(numbers.narrow.data(), &narrow, sizeof numbers.narrow);
    return numbers;
  }

 private:
  static constexpr std::size_t kWideDigits = kVectorSize;
  static constexpr std::size_t kNarrowDigits = kVectorSize / 2;
  using DigitMask = std::array<std::uint8_t, kVectorSize>;

  static ByteVector fours(ByteVector text, const DigitMask& mask) {
    const ByteVector digits = simde_mm_and_si128(text, load_vector(mask.data()));
    const ByteVector pairs = simde_mm_srli_epi16(simde_mm_mullo_epi16(digits, simde_mm_set1_epi16(10 << 8 | 1)), 8);
    return simde_mm_madd_epi16(pairs, simde_mm_set1_epi32(1 << 16 | 100));
  }

  static ByteVector eights(ByteVector low_fours, ByteVector high_fours) {
    return simde_mm_madd_epi16(simde_mm_packs_epi32(low_fours, high_fours), simde_mm_set1_epi32(1 << 16 | 10'000));
  }

  // Byte i of a matching line lies from lowest_[i] to lowest_[i] + range_[i].
  alignas(64) std::array<std::uint8_t, kMaxLength> lowest_{};
  std::array<std::uint8_t, kMaxLength> range_{};
  std::array<DigitMask, 2> wide_masks_{};
  DigitMask narrow_masks_{};
  std::array<std::uint32_t, 4> narrow_constants_{};
  std::array<std::int8_t, 2> wide_at_{};
  std::array<std::int8_t, 2> narrow_at_{};
  std::uint8_t meaning_ = ParsedLine::kNothing;
};

// The shapes met so far. A line is passed with its '\n', and with ByteReader::kMargin around it.
class LineShapes {
 public:
  LineShapes();
  LineShapes(const LineShapes&) = delete;
  LineShapes& operator=(const LineShapes&) = delete;

  [[nodiscard]] const LineShape* find(std::string_view line) const {
    if (line.size() <= kShortLength) [[likely]] {
      return find<kShortLength>(line);
    }
    return line.size() <= LineShape::kMaxLength ? find<LineShape::kMaxLength>(line) : nullptr;
  }

  void learn(std::string_view line, const ParsedLine& parsed);

 private:
  static constexpr std::size_t kShortLength = 32;
  static constexpr int kSlotBits = 11;
  static constexpr std::size_t kSlots = std::size_t{1} << kSlotBits;
  static constexpr std::size_t kMaxShapes = kSlots / 2;
  // Lines that differ only in their words, as comments do, share a slot. Past this many, the newest replaces one.
  static constexpr std::size_t kMaxProbes = 8;

  // A hash of the line's first byte and of where its blanks are.
  template <std::size_t Length>
  static std::size_t home_slot(std::string_view line) {
    const std::uint64_t blanks =
        byte_flags<Length>(line.data(), [](ByteVector bytes) { return simde_mm_cmpgt_epi8(repeated('!'), bytes); });
    const std::uint64_t key = std::rotl(blanks << (64 - line.size()), 40) + static_cast<unsigned char>(line.front());
    return (key * 0x9E3779B97F4A7C15) >> (64 - kSlotBits);
  }

  template <std::size_t Length>
  [[nodiscard]] const LineShape* find(std::string_view line) const {
    const std::size_t home = home_slot<Length>(line);
    if (slots_[home]->template matches<Length>(line.data())) [[likely]] {
      return slots_[home];
    }
    for (std::size_t slot = home + 1; slot < home + kMaxProbes && slots_[slot] != &vacant_; ++slot) {
      if (slots_[slot]->template matches<Length>(line.data())) return slots_[slot];
    }
    return nullptr;
  }

  void forget_all();

  LineShape vacant_;
  std::array<const LineShape*, kSlots + kMaxProbes> slots_{};
  std::vector<LineShape> shapes_;
};

}  // namespace gcsim
