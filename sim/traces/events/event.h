#pragma once

#include <cstddef>
#include <cstdint>

namespace gcsim {

// Binary traces store these values, so a new kind goes at the end.
enum class EventKind : std::uint8_t {
  alloc,
  drop,
  store,
  hold,
  ref,
  get,
  clear,
  jniweak,
  thread,
  exit,
  work,
  gc,
  instance,
  array,
  classes,
  // Only a source that folds has the next two; see folds.h.
  gap,
  stretch,
  keep,
};

inline constexpr std::size_t kEventKinds = static_cast<std::size_t>(EventKind::keep) + 1;

constexpr bool is_fold(EventKind kind) { return kind == EventKind::gap || kind == EventKind::stretch; }
constexpr bool has_shape(EventKind kind) { return kind == EventKind::instance || kind == EventKind::array; }
constexpr bool allocates(EventKind kind) {
  return has_shape(kind) || kind == EventKind::alloc || kind == EventKind::ref;
}

// Version 1 gives an object's size, with `alloc`. Version 2 gives its shape instead, with `instance` or `array`,
// and has `classes` and `keep`.
enum class TraceVersion : std::uint8_t { sizes = 1, shapes = 2 };

constexpr bool belongs_to(TraceVersion version, EventKind kind) {
  if (version == TraceVersion::sizes) return kind < EventKind::instance;
  return kind != EventKind::alloc && !is_fold(kind) && static_cast<std::size_t>(kind) < kEventKinds;
}

// One event of a trace, as every reader and generator yields it. Fields that a kind does not use mean nothing.
//
//   kind                             subject       operand        detail
//   alloc                            ID            BYTES          SLOTS
//   instance, array                  ID            BYTES          POINTERS
//   store                            ID            TARGET         SLOT
//   ref                              ID            REFERENT       see `ReferenceDetail`
//   keep                             ID            REFERENCE
//   hold, drop, get, clear, jniweak  ID
//   thread                           T
//   work                             NS
//   gc                                                            a `GcRequest`
//   classes                          N
struct Event {
  std::uint64_t subject = 0;
  std::uint64_t operand = 0;
  std::uint32_t detail = 0;
  EventKind kind = EventKind::gc;
};

}  // namespace gcsim
