#include <bit>

#include "sim/system/line_reader.h"
#include "sim/system/vectorized/byte_vector.h"

namespace gcsim {
namespace {

// So many ends are written for every block, wanted or not: a loop of uneven length would be mispredicted.
constexpr std::size_t kUsualEndsInBlock = 4;

std::uint64_t newlines_in_block(const char* block) {
  const auto newlines_at = [](const char* bytes) {
    return flags_of(simde_mm256_cmpeq_epi8(load_vector(bytes), repeated('\n')));
  };
  return newlines_at(block) | newlines_at(block + sizeof(ByteVector)) << sizeof(ByteVector);
}

}  // namespace

// Looks at kMaxLines bytes, or as many more as it takes to find one end.
std::size_t LineReader::find_ends(CompiledFor, std::string_view text) {
  std::uint32_t* const first = &starts_[1];
  std::uint32_t* out = first;
  for (std::uint32_t offset = 0; offset < text.size() && (offset < kMaxLines || out == first); offset += kBlockSize) {
    std::uint64_t newlines = newlines_in_block(text.data() + offset);
    if (const std::size_t left = text.size() - offset; left < kBlockSize) newlines &= (std::uint64_t{1} << left) - 1;
    std::uint32_t* end = out;
    out += std::popcount(newlines);
    do {
#pragma GCC unroll 4
      for (std::size_t i = 0; i < kUsualEndsInBlock; ++i) {
        *end++ = offset + 1 + static_cast<std::uint32_t>(std::countr_zero(newlines));
        newlines &= newlines - 1;
      }
    } while (newlines != 0);
  }
  return static_cast<std::size_t>(out - first);
}

}  // namespace gcsim
