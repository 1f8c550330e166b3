#pragma once

// What an event allocates.

#include <algorithm>
#include <bit>
#include <cstdint>

#include "model/base/ids.h"
#include "model/base/layout.h"
#include "sim/traces/events/event.h"

namespace gcsim {

constexpr EventKind event_for(ObjectKind kind) {
  return kind == ObjectKind::instance ? EventKind::instance : EventKind::array;
}

// Of an `instance` or an `array`.
constexpr Shape shape_of(const Event& event) {
  return {event.kind == EventKind::instance ? ObjectKind::instance : ObjectKind::array, event.detail,
          Bytes{event.operand}};
}

// The `detail` of a `ref`. The fields that a subclass adds only take room, and version 1 has none.
struct ReferenceDetail {
  ReferenceKind kind = ReferenceKind::weak;
  std::uint8_t pointers = 0;
  std::uint16_t other_bytes = 0;

  static constexpr ReferenceDetail of(const Event& event) { return std::bit_cast<ReferenceDetail>(event.detail); }
  [[nodiscard]] constexpr std::uint32_t packed() const { return std::bit_cast<std::uint32_t>(*this); }
  [[nodiscard]] constexpr Shape added() const { return {ObjectKind::instance, pointers, Bytes{other_bytes}}; }
  [[nodiscard]] constexpr bool adds_fields() const { return pointers > 0 || other_bytes > 0; }
};

// Nothing for an event that makes no object. The event need not have been checked: no sum overflows.
constexpr Bytes allocated_by(Event event, const ObjectLayout& layout) {
  event.operand = std::min(event.operand, kMaxObjectSize.count);
  if (has_shape(event.kind)) return to_bytes(layout.size_of(shape_of(event)));
  if (event.kind == EventKind::ref) {
    const ReferenceDetail reference = ReferenceDetail::of(event);
    return to_bytes(layout.size_of(reference.kind, reference.added()));
  }
  return Bytes{event.kind == EventKind::alloc ? event.operand : 0};
}

}  // namespace gcsim
