#pragma once

// Thirty-two bytes at a time. Where AVX2 is missing, SIMDe spells it in the processor's own instructions.
//
// Only the sources of this folder may include this. Each is compiled twice, and defines nothing but overloads for
// CompiledFor: the linker could give the AVX2 copy of any other function to the whole program.

#include <bit>
#include <cstddef>
#include <cstdint>

#include <simde/x86/avx2.h>

#include "sim/system/instruction_set.h"

namespace gcsim {

static_assert(std::endian::native == std::endian::little);

#ifdef GCSIM_FOR_AVX2
using CompiledFor = Avx2;
#else
using CompiledFor = Baseline;
#endif

using ByteVector = simde__m256i;
using HalfVector = simde__m128i;

static inline ByteVector load_vector(const void* bytes) { return simde_mm256_loadu_si256(bytes); }
static inline HalfVector load_half(const void* bytes) {
  return simde_mm_loadu_si128(static_cast<const HalfVector*>(bytes));
}
static inline ByteVector repeated(char byte) { return simde_mm256_set1_epi8(static_cast<std::int8_t>(byte)); }

// One bit for each byte that a comparison has set.
static inline std::uint64_t flags_of(ByteVector compared) {
  return static_cast<std::uint32_t>(simde_mm256_movemask_epi8(compared));
}

}  // namespace gcsim
