#include "sim/traces/text/line_shape.h"

#include <algorithm>
#include <span>

namespace gcsim {
namespace {

// Sets `mask` to keep the values of `digits` at its end, and returns where in `line` to load the bytes for it.
std::int8_t aim_at(std::string_view digits, std::string_view line, std::span<std::uint8_t> mask) {
  if (digits.empty()) return 0;
  std::ranges::fill(mask.last(digits.size()), 0x0F);
  return static_cast<std::int8_t>(digits.data() + digits.size() - line.data() - std::ssize(mask));
}

}  // namespace

bool LineShape::fits(std::string_view line, const ParsedLine& parsed) {
  return !parsed.is_irregular && line.size() <= kMaxLength &&
         std::max(parsed.wide_digits[0].size(), parsed.wide_digits[1].size()) <= kWideDigits &&
         std::max(parsed.narrow_digits[0].size(), parsed.narrow_digits[1].size()) <= kNarrowDigits;
}

LineShape::LineShape(std::string_view line, const ParsedLine& parsed) : meaning(parsed.meaning) {
  range.fill(0xFF);
  for (std::size_t i = 0; i < line.size(); ++i) {
    lowest[i] = static_cast<std::uint8_t>(is_digit(line[i]) ? '0' : line[i]);
    range[i] = is_digit(line[i]) ? 9 : 0;
  }
  for (std::size_t i = 0; i < 2; ++i) {
    wide_at[i] = aim_at(parsed.wide_digits[i], line, std::span{masks[i]}.first(kWideDigits));
    narrow_at[i] = aim_at(parsed.narrow_digits[i], line,
                          std::span{masks[0]}.subspan(kWideDigits + i * kNarrowDigits, kNarrowDigits));
    if (parsed.wide_digits[i].empty()) constants.wide[i] = parsed.numbers.wide[i];
    if (parsed.narrow_digits[i].empty()) constants.narrow[i] = parsed.numbers.narrow[i];
  }
}

}  // namespace gcsim
