#include "sim/traces/line_shapes.h"

#include <algorithm>
#include <cstring>
#include <span>

#include "sim/traces/byte_vector.h"

namespace gcsim {

class LineShapes::Shape {
 public:
  static constexpr std::size_t kMaxLength = 2 * sizeof(ByteVector);

  // Numbers that fit cannot overflow, so every line of the shape is as valid as this one.
  static bool fits(std::string_view line, const ParsedLine& parsed) {
    return line.size() <= kMaxLength &&
           std::max(parsed.wide_digits[0].size(), parsed.wide_digits[1].size()) <= kWideDigits &&
           std::max(parsed.narrow_digits[0].size(), parsed.narrow_digits[1].size()) <= kNarrowDigits;
  }

  Shape() = default;

  Shape(std::string_view line, const ParsedLine& parsed) : meaning_(parsed.meaning) {
    range_.fill(0xFF);
    for (std::size_t i = 0; i < line.size(); ++i) {
      lowest_[i] = static_cast<std::uint8_t>(is_digit(line[i]) ? '0' : line[i]);
      range_[i] = is_digit(line[i]) ? 9 : 0;
    }
    for (std::size_t i = 0; i < 2; ++i) {
      wide_at_[i] = aim_at(parsed.wide_digits[i], line, std::span{masks_[i]}.first(kWideDigits));
      narrow_at_[i] = aim_at(parsed.narrow_digits[i], line,
                             std::span{masks_[0]}.subspan(kWideDigits + i * kNarrowDigits, kNarrowDigits));
      if (parsed.wide_digits[i].empty()) constants_.wide[i] = parsed.numbers.wide[i];
      if (parsed.narrow_digits[i].empty()) constants_.narrow[i] = parsed.numbers.narrow[i];
    }
  }

  // `line` must have its '\n' within kMaxLength bytes.
  [[nodiscard]] bool matches(const char* line) const {
    const auto excess = [&](std::size_t i) {
      return simde_mm256_subs_epu8(simde_mm256_sub_epi8(load_vector(line + i), load_vector(&lowest_[i])),
                                   load_vector(&range_[i]));
    };
    const ByteVector any = simde_mm256_or_si256(excess(0), excess(sizeof(ByteVector)));
    return flags_of(simde_mm256_cmpeq_epi8(any, simde_mm256_setzero_si256())) == 0xFFFFFFFF;
  }

  [[nodiscard]] std::uint8_t meaning() const { return meaning_; }

  // The line's LineNumbers, and eight bytes more. Each number is loaded so that its last digit ends a half or a quarter
  // of a vector. Then neighbours are joined: digits into pairs, pairs into fours, and so on.
  [[nodiscard]] ByteVector numbers_of(const char* line) const {
    const HalfVector narrow = simde_mm_unpacklo_epi64(load_half(line + narrow_at_[0]), load_half(line + narrow_at_[1]));
    const ByteVector first = fours(simde_mm256_set_m128i(narrow, load_half(line + wide_at_[0])), masks_[0]);
    const ByteVector second = fours(load_vector(line + wide_at_[1]), masks_[1]);
    const ByteVector eights =
        simde_mm256_madd_epi16(simde_mm256_packs_epi32(first, second), simde_mm256_set1_epi32(1 << 16 | 10'000));
    const ByteVector high = simde_mm256_mul_epu32(eights, simde_mm256_setr_epi64x(100'000'000, 100'000'000, 0, 0));
    const ByteVector low = simde_mm256_srlv_epi64(eights, simde_mm256_setr_epi64x(32, 32, 0, 0));
    return simde_mm256_add_epi64(high, simde_mm256_add_epi64(low, load_vector(&constants_)));
  }

 private:
  static constexpr std::size_t kWideDigits = 16;
  static constexpr std::size_t kNarrowDigits = 8;
  using DigitMasks = std::array<std::uint8_t, sizeof(ByteVector)>;

  // Sets `mask` to keep the values of `digits` at its end, and returns where in `line` to load the bytes for it.
  static std::int8_t aim_at(std::string_view digits, std::string_view line, std::span<std::uint8_t> mask) {
    if (digits.empty()) return 0;
    std::ranges::fill(mask.last(digits.size()), 0x0F);
    return static_cast<std::int8_t>(digits.data() + digits.size() - line.data() - std::ssize(mask));
  }

  static ByteVector fours(ByteVector text, const DigitMasks& masks) {
    const ByteVector digits = simde_mm256_and_si256(text, load_vector(masks.data()));
    const ByteVector pairs = simde_mm256_maddubs_epi16(digits, simde_mm256_set1_epi16(1 << 8 | 10));
    return simde_mm256_madd_epi16(pairs, simde_mm256_set1_epi32(1 << 16 | 100));
  }

  // Byte i of a matching line lies from lowest_[i] to lowest_[i] + range_[i].
  alignas(64) std::array<std::uint8_t, kMaxLength> lowest_{};
  std::array<std::uint8_t, kMaxLength> range_{};
  std::array<DigitMasks, 2> masks_{};  // For each wide number; the first also has both narrow ones.
  LineNumbers constants_;
  std::array<std::int8_t, 2> wide_at_{};
  std::array<std::int8_t, 2> narrow_at_{};
  std::uint8_t meaning_ = ParsedLine::kNothing;
};

LineShapes::LineShapes() {
  shapes_.reserve(kMaxShapes);  // The slots point into it.
  forget_all();
}

LineShapes::~LineShapes() = default;

// A hash of the line's first byte and of where its blanks are.
inline std::size_t LineShapes::home_slot(std::string_view line) {
  const std::uint64_t words = flags_of(simde_mm256_cmpgt_epi8(load_vector(line.data()), repeated(' ')));
  const std::uint64_t key = std::rotl(words << (64 - line.size()), 40) + static_cast<unsigned char>(line.front());
  return (key * 0x9E3779B97F4A7C15) >> (64 - kSlotBits);
}

inline const LineShapes::Shape* LineShapes::find(std::string_view line) const {
  if (line.size() > Shape::kMaxLength) return nullptr;
  const std::size_t home = home_slot(line);
  if (slots_[home]->matches(line.data())) [[likely]] {
    return slots_[home];
  }
  for (std::size_t slot = home + 1; slot < home + kMaxProbes && slots_[slot] != shapes_.data(); ++slot) {
    if (slots_[slot]->matches(line.data())) return slots_[slot];
  }
  return nullptr;
}

std::size_t LineShapes::find_all(Lines lines, std::size_t first) {
  for (std::size_t index = first; index < lines.count; ++index) {
    found_[index] = find(lines[index]);
    if (found_[index] == nullptr) return index;
  }
  return lines.count;
}

// Finding and converting are two loops, because a processor overlaps short iterations far better than long ones.
std::size_t LineShapes::parse_known(const Lines& lines, std::size_t first, RecordArrays& records) {
  const std::size_t end = find_all(lines, first);
  // Copies, or each store of a byte would make the compiler load these again.
  const auto [text, starts, line_count] = lines;
  auto [numbers, line_indices, meanings, count] = records;
  for (std::size_t index = first; index < end; ++index) {
    const Shape& shape = *found_[index];
    const std::uint8_t meaning = shape.meaning();
    if (meaning == ParsedLine::kNothing) continue;
    simde_mm256_storeu_si256(numbers + count * sizeof(LineNumbers), shape.numbers_of(text + starts[index]));
    line_indices[count] = static_cast<std::uint16_t>(index);
    meanings[count++] = meaning;
  }
  records.count = count;
  return end;
}

void LineShapes::learn(std::string_view line, const ParsedLine& parsed) {
  if (!Shape::fits(line, parsed)) return;
  if (shapes_.size() == kMaxShapes) forget_all();
  const std::size_t home = home_slot(line);
  std::size_t slot = home;
  while (slot + 1 < home + kMaxProbes && slots_[slot] != shapes_.data()) ++slot;
  slots_[slot] = &shapes_.emplace_back(line, parsed);
}

void LineShapes::forget_all() {
  shapes_.resize(1);
  slots_.fill(shapes_.data());
}

}  // namespace gcsim
