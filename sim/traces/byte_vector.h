#pragma once

// Thirty-two bytes at a time. Where AVX2 is missing or switched off, SIMDe spells it in the processor's own
// instructions. Only the sources that sim/CMakeLists.txt builds for AVX2 may include this.

#include <bit>
#include <cstddef>
#include <cstdint>

#include <simde/x86/avx2.h>

namespace gcsim {

static_assert(std::endian::native == std::endian::little);

using ByteVector = simde__m256i;
using HalfVector = simde__m128i;

inline ByteVector load_vector(const void* bytes) { return simde_mm256_loadu_si256(bytes); }
inline HalfVector load_half(const void* bytes) { return simde_mm_loadu_si128(static_cast<const HalfVector*>(bytes)); }
inline ByteVector repeated(char byte) { return simde_mm256_set1_epi8(static_cast<std::int8_t>(byte)); }

// One bit for each byte that a comparison has set.
inline std::uint64_t flags_of(ByteVector compared) {
  return static_cast<std::uint32_t>(simde_mm256_movemask_epi8(compared));
}

}  // namespace gcsim
