#include <bit>

#include "sim/system/vectorized/byte_vector.h"
#include "sim/traces/text/line_shapes.h"

namespace gcsim {
namespace {

static_assert(LineShape::kMaxLength == 2 * sizeof(ByteVector) && sizeof(LineShape::DigitMasks) == sizeof(ByteVector));

// `line` must have its '\n' within kMaxLength bytes.
inline bool matches(const LineShape& shape, const char* line) {
  const auto excess = [&](std::size_t i) {
    return simde_mm256_subs_epu8(simde_mm256_sub_epi8(load_vector(line + i), load_vector(&shape.lowest[i])),
                                 load_vector(&shape.range[i]));
  };
  const ByteVector any = simde_mm256_or_si256(excess(0), excess(sizeof(ByteVector)));
  return flags_of(simde_mm256_cmpeq_epi8(any, simde_mm256_setzero_si256())) == 0xFFFFFFFF;
}

inline ByteVector fours(ByteVector text, const LineShape::DigitMasks& masks) {
  const ByteVector digits = simde_mm256_and_si256(text, load_vector(masks.data()));
  const ByteVector pairs = simde_mm256_maddubs_epi16(digits, simde_mm256_set1_epi16(1 << 8 | 10));
  return simde_mm256_madd_epi16(pairs, simde_mm256_set1_epi32(1 << 16 | 100));
}

// The line's LineNumbers, and eight bytes more. Each number is loaded so that its last digit ends a half or a quarter
// of a vector. Then neighbours are joined: digits into pairs, pairs into fours, and so on.
inline ByteVector numbers_of(const LineShape& shape, const char* line) {
  const HalfVector narrow =
      simde_mm_unpacklo_epi64(load_half(line + shape.narrow_at[0]), load_half(line + shape.narrow_at[1]));
  const ByteVector first = fours(simde_mm256_set_m128i(narrow, load_half(line + shape.wide_at[0])), shape.masks[0]);
  const ByteVector second = fours(load_vector(line + shape.wide_at[1]), shape.masks[1]);
  const ByteVector eights =
      simde_mm256_madd_epi16(simde_mm256_packs_epi32(first, second), simde_mm256_set1_epi32(1 << 16 | 10'000));
  const ByteVector high = simde_mm256_mul_epu32(eights, simde_mm256_setr_epi64x(100'000'000, 100'000'000, 0, 0));
  const ByteVector low = simde_mm256_srlv_epi64(eights, simde_mm256_setr_epi64x(32, 32, 0, 0));
  return simde_mm256_add_epi64(high, simde_mm256_add_epi64(low, load_vector(&shape.constants)));
}

}  // namespace

// A hash of the line's first byte and of where its blanks are.
std::size_t LineShapes::home_slot(CompiledFor, std::string_view line) {
  const std::uint64_t words = flags_of(simde_mm256_cmpgt_epi8(load_vector(line.data()), repeated(' ')));
  const std::uint64_t key = std::rotl(words << (64 - line.size()), 40) + static_cast<unsigned char>(line.front());
  return (key * 0x9E3779B97F4A7C15) >> (64 - kSlotBits);
}

std::size_t LineShapes::find_all(CompiledFor, Lines lines, std::size_t first) {
  const auto find = [this](std::string_view line) -> const LineShape* {
    if (line.size() > LineShape::kMaxLength) return nullptr;
    const std::size_t home = home_slot(CompiledFor{}, line);
    if (matches(*slots_[home], line.data())) [[likely]] {
      return slots_[home];
    }
    for (std::size_t slot = home + 1; slot < home + kMaxProbes && slots_[slot] != shapes_.data(); ++slot) {
      if (matches(*slots_[slot], line.data())) return slots_[slot];
    }
    return nullptr;
  };
  for (std::size_t index = first; index < lines.count; ++index) {
    found_[index] = find(lines[index]);
    if (found_[index] == nullptr) return index;
  }
  return lines.count;
}

// Finding and converting are two loops, because a processor overlaps short iterations far better than long ones.
std::size_t LineShapes::parse_known(CompiledFor, const Lines& lines, std::size_t first, RecordArrays& records) {
  const std::size_t end = find_all(CompiledFor{}, lines, first);
  // Copies, or each store of a byte would make the compiler load these again.
  const auto [text, starts, line_count] = lines;
  auto [numbers, line_indices, meanings, count] = records;
  for (std::size_t index = first; index < end; ++index) {
    const LineShape& shape = *found_[index];
    const std::uint8_t meaning = shape.meaning;
    if (meaning == ParsedLine::kNothing) continue;
    simde_mm256_storeu_si256(numbers + count * sizeof(LineNumbers), numbers_of(shape, text + starts[index]));
    line_indices[count] = static_cast<std::uint16_t>(index);
    meanings[count++] = meaning;
  }
  records.count = count;
  return end;
}

}  // namespace gcsim
