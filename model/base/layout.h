#pragma once

// How a 64-bit JVM lays its objects out.

#include <cstdint>

#include "model/base/ids.h"
#include "model/base/units.h"

namespace gcsim {

// A place in the heap, counted from its bottom.
using Address = Words;

// Of an array under the default layout. Every size that a version 1 trace or a workload gives is of such an array.
inline constexpr Bytes kObjectHeaderSize{16};
inline constexpr Bytes kSlotSize{4};

inline constexpr Bytes kMaxObjectSize = 16 * kGiB;  // A long[] of the greatest length.

enum class ObjectKind : std::uint8_t { instance, array };

// What an object is, whatever the JVM. An array of Java's has either pointers or other bytes, but a shape may have
// both.
struct Shape {
  ObjectKind kind = ObjectKind::array;
  std::uint32_t pointers = 0;
  Bytes other;  // The fields or elements that are not pointers, without the header or any padding.

  friend constexpr auto operator<=>(const Shape&, const Shape&) = default;
};

// Every reference has four pointers. A soft one adds a timestamp, and a final one two links.
constexpr Shape plain_shape_of(ReferenceKind kind) {
  return {ObjectKind::instance, kind == ReferenceKind::final ? 6U : 4U, Bytes{kind == ReferenceKind::soft ? 8U : 0U}};
}

// The defaults are those of a JVM with compressed pointers, for which the sizes in a version 1 trace hold.
struct ObjectLayout {
  Bytes instance_header{12};
  Bytes array_header{16};  // With the length.
  Bytes slot{4};

  [[nodiscard]] constexpr Bytes unpadded_size_of(const Shape& shape) const {
    return (shape.kind == ObjectKind::instance ? instance_header : array_header) + slot * shape.pointers + shape.other;
  }
  // A field or element of 8 bytes is aligned, but that gap is no more than the rounding of the whole would add.
  [[nodiscard]] constexpr Words size_of(const Shape& shape) const {
    return to_words(unpadded_size_of(shape) + Bytes{kBytesPerWord - 1});
  }
  // `added` are the fields of a subclass.
  [[nodiscard]] constexpr Words size_of(ReferenceKind kind, const Shape& added = {}) const {
    const Shape plain = plain_shape_of(kind);
    return size_of({ObjectKind::instance, plain.pointers + added.pointers, plain.other + added.other});
  }

  [[nodiscard]] constexpr Words smallest_instance() const { return size_of({ObjectKind::instance}); }
  [[nodiscard]] constexpr Words smallest_array() const { return size_of({ObjectKind::array}); }
  // Where the first pointer after a header lies. Slots and headers are multiples of 4 bytes.
  [[nodiscard]] constexpr Bytes first_slot_after(Bytes header) const {
    return header + Bytes{header.count & (slot.count - 1)};
  }

  friend constexpr auto operator<=>(const ObjectLayout&, const ObjectLayout&) = default;
};

}  // namespace gcsim
