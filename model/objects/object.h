#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "model/base/ids.h"
#include "model/base/layout.h"
#include "model/base/units.h"

namespace gcsim {

// A reference object's pointers. Only a final reference has the last two, which put it on the finalizer list.
inline constexpr std::uint32_t kReferent = 0;
inline constexpr std::uint32_t kNextPending = 1;  // The field `discovered`, once the reference has been enqueued.
inline constexpr std::uint32_t kOlderLink = 2;
inline constexpr std::uint32_t kNewerLink = 3;

// All that an object's row needs of its shape. An array with pointers is an Object[] that fills its size, however few
// of the slots the trace uses. An instance has its other fields first, and then its pointers.
struct ObjectForm {
  Words size;
  std::uint32_t pointer_count = 0;
  bool is_instance = false;
  bool has_spare_slot = false;  // Rounding its size up has left room for a slot that it does not have.

  static constexpr ObjectForm of(const Shape& shape, const ObjectLayout& layout) {
    // The padding is under 8 bytes, so only a slot of 4 can fit, and one bit tells whether it does.
    const std::uint64_t padding = 0 - layout.unpadded_size_of(shape).count;
    return {layout.size_of(shape), shape.pointers, shape.kind == ObjectKind::instance,
            (padding & layout.slot.count & 4) != 0};
  }
};

// What is kept of a simulated object: half a cache line, whatever its size.
struct alignas(32) Object {
  static constexpr std::uint32_t kInlinePointers = 4;

  std::uint64_t word_address : 48;
  std::uint64_t age : 4;
  std::uint64_t is_instance : 1;
  std::uint64_t has_spare_slot : 1;
  std::uint64_t is_reference : 1;  // It is an instance too.
  std::uint64_t reference_kind : 2;
  std::uint64_t inactive : 1;    // A reference that a collection has enqueued; it is never discovered again.
  std::uint64_t discovered : 1;  // A reference on a discovered list.
  std::uint64_t remembered : 1;  // For a barrier: in its remembered set.
  std::uint64_t modified : 1;    // For a barrier: written to since a marker last scanned it.
  std::uint32_t word_size;
  std::uint32_t pointer_count;
  // The pointers if they fit. What they leave free holds `spare()`.
  std::array<Oop, kInlinePointers> inline_pointers;

  [[nodiscard]] Address address() const { return {word_address}; }
  [[nodiscard]] Words size() const { return {word_size}; }
  [[nodiscard]] Address end() const { return address() + size(); }
  // All of an object with pointers is scanned.
  [[nodiscard]] Bytes scanned_size() const { return pointer_count > 0 ? to_bytes(size()) : Bytes{}; }
  void move_to(Address address) { word_address = address.count; }

  [[nodiscard]] ReferenceKind kind() const { return static_cast<ReferenceKind>(reference_kind); }
  [[nodiscard]] Oop& referent() { return inline_pointers[kReferent]; }
  [[nodiscard]] Oop referent() const { return inline_pointers[kReferent]; }

  // A soft reference's timestamp, or where the store keeps pointers that do not fit here.
  [[nodiscard]] std::uint64_t spare() const {
    return static_cast<std::uint64_t>(inline_pointers[2]) | static_cast<std::uint64_t>(inline_pointers[3]) << 32U;
  }
  void set_spare(std::uint64_t value) {
    inline_pointers[2] = static_cast<Oop>(value);
    inline_pointers[3] = static_cast<Oop>(value >> 32U);
  }

  // Where a pointer lies, from the heap's bottom.
  [[nodiscard]] Bytes place_of(std::uint32_t index, const ObjectLayout& layout) const {
    const Bytes start = to_bytes(address());
    if (!is_instance) return start + layout.first_slot_after(layout.array_header) + layout.slot * index;
    if (!is_reference) return start + slots_end(layout) - layout.slot * (pointer_count - index);
    // The fields `queue` and `next`, which are not kept, follow the referent.
    return start + layout.first_slot_after(layout.instance_header) + layout.slot * (index == kReferent ? 0 : index + 2);
  }
  [[nodiscard]] std::uint64_t array_length(const ObjectLayout& layout) const {
    return (slots_end(layout) - layout.first_slot_after(layout.array_header)) / layout.slot;
  }
  [[nodiscard]] Bytes slots_end(const ObjectLayout& layout) const {
    return to_bytes(size()) - layout.slot * has_spare_slot;
  }
};
static_assert(sizeof(Object) == 32);

// Pointers [first, end) of an object.
struct PointerRange {
  std::uint32_t first;
  std::uint32_t end;
};

// An object with its address, for lists that are sorted by address.
struct PlacedObject {
  Address address;
  Oop oop;
};

// An object with its size, for lists that may outlast it.
struct SizedObject {
  Oop oop;
  Words size;
};

// Merging suits a list that is mostly in order already.
void sort_by_address(std::vector<PlacedObject>& objects);

}  // namespace gcsim
