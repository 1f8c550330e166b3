#pragma once

#include <optional>

#include "model/base/layout.h"
#include "model/base/units.h"

namespace gcsim {

// A part of the heap that fills from the bottom.
struct Space {
  Address bottom;
  Address top;
  Address end;

  static constexpr Space of(Address bottom, Words size) { return {bottom, bottom, bottom + size}; }

  [[nodiscard]] constexpr Words room() const { return end - top; }
  [[nodiscard]] constexpr Bytes used() const { return to_bytes(top - bottom); }
  [[nodiscard]] constexpr Bytes free() const { return to_bytes(room()); }
  [[nodiscard]] constexpr Bytes capacity() const { return to_bytes(end - bottom); }
  [[nodiscard]] constexpr bool empty() const { return top == bottom; }
  [[nodiscard]] constexpr bool holds(Address address) const { return bottom <= address && address < top; }

  constexpr std::optional<Address> allocate(Words size) {
    if (size > room()) return std::nullopt;
    top += size;
    return top - size;
  }
  // The same, as a space of its own.
  constexpr std::optional<Space> split_off(Words size) {
    const std::optional<Address> start = allocate(size);
    return start ? std::optional(of(*start, size)) : std::nullopt;
  }
  constexpr void clear() { top = bottom; }
};

// How full the old generation is, whether or not it is one contiguous space.
struct OldUsage {
  Bytes used;
  Bytes capacity;
  Bytes max;

  [[nodiscard]] constexpr Bytes free() const { return capacity - used; }
  // Free, or not yet committed.
  [[nodiscard]] constexpr Bytes available() const { return max - used; }
};

}  // namespace gcsim
