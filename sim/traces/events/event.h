#pragma once

#include <cstdint>

namespace gcsim {

// Binary traces store these values, so a new kind goes at the end.
enum class EventKind : std::uint8_t { alloc, drop, store, hold, ref, get, clear, jniweak, thread, exit, work, gc };

// One event of a trace, as every reader and generator yields it. Fields that a kind does not use mean nothing.
//
//   kind                             subject       operand        detail
//   alloc                            ID            BYTES          SLOTS
//   store                            ID            TARGET         SLOT
//   ref                              ID            REFERENT       a ReferenceKind
//   hold, drop, get, clear, jniweak  ID
//   thread                           T
//   work                             NS
struct Event {
  std::uint64_t subject = 0;
  std::uint64_t operand = 0;
  std::uint32_t detail = 0;
  EventKind kind = EventKind::gc;
};

}  // namespace gcsim
