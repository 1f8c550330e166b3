#pragma once

// Makes a line grammar fast without writing it twice. A line's shape is its text with any digit standing for every
// digit. A trace of millions of lines has a few dozen shapes, so the grammar parses one line of each, and the numbers
// of the others are converted straight from where that line had them, with no branch on their kind or length.

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "sim/system/instruction_set.h"
#include "sim/system/line_reader.h"
#include "sim/traces/text/line_shape.h"

namespace gcsim {

// Where parsed lines go: an entry in each array for each line that means something. Each needs room for one more.
struct RecordArrays {
  std::byte* numbers = nullptr;  // LineNumbers, or a type that is laid out alike.
  std::uint16_t* line_indices = nullptr;
  std::uint8_t* meanings = nullptr;
  std::size_t count = 0;
};

// The shapes met so far.
class LineShapes {
 public:
  LineShapes();
  LineShapes(const LineShapes&) = delete;
  LineShapes& operator=(const LineShapes&) = delete;

  // Adds the lines from `first` on to `records`, up to one of an unknown shape. Returns the index where it stopped.
  std::size_t parse_known(const Lines& lines, std::size_t first, RecordArrays& records);

  // `line` is one of some Lines.
  void learn(std::string_view line, const ParsedLine& parsed);

 private:
  static constexpr int kSlotBits = 11;
  static constexpr std::size_t kSlots = std::size_t{1} << kSlotBits;
  static constexpr std::size_t kMaxShapes = kSlots / 2;
  // Lines that differ only in their words, as comments do, share a slot. Past this many, the newest replaces one.
  static constexpr std::size_t kMaxProbes = 8;

  static std::size_t home_slot(Baseline, std::string_view line);
  static std::size_t home_slot(Avx2, std::string_view line);
  std::size_t find_all(Baseline, Lines lines, std::size_t first);
  std::size_t find_all(Avx2, Lines lines, std::size_t first);
  std::size_t parse_known(Baseline, const Lines& lines, std::size_t first, RecordArrays& records);
  std::size_t parse_known(Avx2, const Lines& lines, std::size_t first, RecordArrays& records);
  void forget_all();

  std::vector<LineShape> shapes_;  // The first matches no line, and stands in every vacant slot.
  std::array<const LineShape*, kSlots + kMaxProbes> slots_{};
  std::array<const LineShape*, LineReader::kMaxLines> found_{};  // For each line.
};

}  // namespace gcsim
