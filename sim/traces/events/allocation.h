#pragma once

// What an event allocates.

#include <algorithm>
#include <cstdint>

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

// Nothing for an event that makes no object. The event need not have been checked: no sum overflows.
constexpr Bytes allocated_by(Event event, const ObjectLayout& layout) {
  event.operand = std::min(event.operand, kMaxObjectSize.count);
  if (has_shape(event.kind)) return to_bytes(layout.size_of(shape_of(event)));
  if (event.kind == EventKind::ref) return to_bytes(layout.size_of(static_cast<ReferenceKind>(event.detail)));
  return Bytes{event.kind == EventKind::alloc ? event.operand : 0};
}

}  // namespace gcsim
