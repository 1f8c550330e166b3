#pragma once

// Objects are laid out as on a 64-bit JVM with compressed pointers.

#include "model/base/ids.h"
#include "model/base/units.h"

namespace gcsim {

// A place in the heap, counted from its bottom.
using Address = Words;

inline constexpr Bytes kObjectHeaderSize{16};
inline constexpr Bytes kSlotSize{4};
inline constexpr Bytes kMaxObjectSize = 16 * kGiB;  // A long[] of the greatest length.

// The size of an empty array, and so of the smallest filler that can plug a gap.
inline constexpr Words kSmallestObject = to_words(kObjectHeaderSize);

constexpr Bytes size_of(ReferenceKind kind) {
  return Bytes{kind == ReferenceKind::soft || kind == ReferenceKind::final ? 40U : 32U};
}

}  // namespace gcsim
