#include "reports/tables/packed_column.h"

#include <algorithm>
#include <bit>

namespace gcsim {

static_assert(std::endian::native == std::endian::little);

PackedColumn::Code PackedColumn::code_of_text(std::string_view text) {
  constexpr Code kLatest = 8;
  const Code next = 2 * (ends_.size() - 1) + 1;
  for (Code code = next - 2; code != kEmpty && next - code <= 2 * kLatest; code -= 2) {
    if (text_of(code) == text) return code;
  }
  texts_ += text;
  ends_.push_back(texts_.size());
  return next;
}

void PackedColumn::add_block(std::span<const Code> codes) {
  Block& block = blocks_.emplace_back();
  block.least = codes.front();
  if (std::memcmp(codes.data(), codes.data() + 1, codes.size_bytes() - sizeof(Code)) == 0) return;  // All are alike.
  block.least = std::ranges::min(codes);
  Code bits = 0;
  for (const Code code : codes) bits |= code - block.least;
  block.shift = std::countr_zero(bits);
  block.width = (std::bit_width(bits >> block.shift) + 7) / 8;
  block.differences.resize(codes.size() * block.width + sizeof(Code));  // Each is read and written as a whole word.
  char* place = block.differences.data();
  for (const Code code : codes) {
    const Code difference = (code - block.least) >> block.shift;
    std::memcpy(place, &difference, sizeof difference);
    place += block.width;
  }
}

}  // namespace gcsim
