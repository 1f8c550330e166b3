#include "sim/traces/line_shapes.h"

#include <algorithm>
#include <limits>
#include <span>

#include "sim/traces/words.h"

namespace gcsim {
namespace {

// Sets `mask` to keep the values of `digits` at its end, and returns where in `line` to load the bytes for it.
std::int8_t aim_at(std::string_view digits, std::string_view line, std::span<std::uint8_t> mask) {
  if (digits.empty()) return 0;
  std::ranges::fill(mask.last(digits.size()), 0x0F);
  return static_cast<std::int8_t>(digits.data() + digits.size() - line.data() - std::ssize(mask));
}

}  // namespace

void ParsedLine::parse_wide(std::size_t index, std::string_view word, std::string_view field) {
  numbers.wide[index] = parse_number(word, field, std::numeric_limits<std::uint64_t>::max());
  wide_digits[index] = word;
}

void ParsedLine::parse_narrow(std::size_t index, std::string_view word, std::string_view field) {
  numbers.narrow[index] =
      static_cast<std::uint32_t>(parse_number(word, field, std::numeric_limits<std::uint32_t>::max()));
  narrow_digits[index] = word;
}

// Numbers that fit cannot overflow, so every line of the shape is as valid as this one.
bool LineShape::fits(std::string_view line, const ParsedLine& parsed) {
  return line.size() <= kMaxLength &&
         std::max(parsed.wide_digits[0].size(), parsed.wide_digits[1].size()) <= kWideDigits &&
         std::max(parsed.narrow_digits[0].size(), parsed.narrow_digits[1].size()) <= kNarrowDigits;
}

LineShape::LineShape(std::string_view line, const ParsedLine& parsed) : meaning_(parsed.meaning) {
  range_.fill(0xFF);
  for (std::size_t i = 0; i < line.size(); ++i) {
    lowest_[i] = static_cast<std::uint8_t>(is_digit(line[i]) ? '0' : line[i]);
    range_[i] = is_digit(line[i]) ? 9 : 0;
  }
  for (std::size_t i = 0; i < 2; ++i) {
    wide_at_[i] = aim_at(parsed.wide_digits[i], line, wide_masks_[i]);
    narrow_at_[i] =
        aim_at(parsed.narrow_digits[i], line, std::span{narrow_masks_}.subspan(i * kNarrowDigits, kNarrowDigits));
    if (parsed.narrow_digits[i].empty()) narrow_constants_[i] = parsed.numbers.narrow[i];
  }
}

LineShapes::LineShapes() {
  shapes_.reserve(kMaxShapes);  // The slots point into it.
  forget_all();
}

void LineShapes::learn(std::string_view line, const ParsedLine& parsed) {
  if (!LineShape::fits(line, parsed)) return;
  if (shapes_.size() == kMaxShapes) forget_all();
  const std::size_t home =
      line.size() <= kShortLength ? home_slot<kShortLength>(line) : home_slot<LineShape::kMaxLength>(line);
  std::size_t slot = home;
  while (slot + 1 < home + kMaxProbes && slots_[slot] != &vacant_) ++slot;
  slots_[slot] = &shapes_.emplace_back(line, parsed);
}

void LineShapes::forget_all() {
  shapes_.clear();
  slots_.fill(&vacant_);
}

}  // namespace gcsim
