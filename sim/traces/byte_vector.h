#pragma once

// Sixteen bytes at a time. SIMDe spells SSE2, which every x86-64 has, in each other processor's own instructions.

#include <bit>
#include <cstddef>
#include <cstdint>

#include <simde/x86/sse2.h>

namespace gcsim {

static_assert(std::endian::native == std::endian::little);

using ByteVector = simde__m128i;
inline constexpr std::size_t kVectorSize = sizeof(ByteVector);

inline ByteVector load_vector(const void* bytes) { return simde_mm_loadu_si128(static_cast<const ByteVector*>(bytes)); }
inline ByteVector repeated(char byte) { return simde_mm_set1_epi8(static_cast<std::int8_t>(byte)); }

// One bit for each of `Size` bytes, set if the byte passes `test`.
template <std::size_t Size, class Test>
std::uint64_t byte_flags(const char* bytes, Test test) {
  std::uint64_t flags = 0;
#pragma GCC unroll 4
  for (std::size_t i = 0; i < Size; i += kVectorSize) {
    flags |= std::uint64_t{static_cast<unsigned>(simde_mm_movemask_epi8(test(load_vector(bytes + i))))} << i;
  }
  return flags;
}

}  // namespace gcsim
