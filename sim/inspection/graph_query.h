#pragma once

// What `trace graph` is asked, and what it answers.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "model/base/ids.h"
#include "model/base/layout.h"
#include "sim/traces/events/event_source.h"

namespace gcsim {

// The first of these that the trace reaches; without either, its end.
struct TracePoint {
  std::optional<std::uint64_t> events;  // After this many.
  std::optional<Bytes> allocated;       // Before the allocation that would pass this.
};

struct GraphQuery {
  TracePoint point;
  ObjectLayout layout;
  std::size_t top = 10;  // How many retainers and cycles to list.
  std::optional<ObjectId> object;
  std::size_t drawn = 0;  // How many objects to draw at most.
};

struct Retainer {
  ObjectId id = ObjectId::null;
  Bytes size;
  // What would die with it, itself included.
  Bytes retained;
  std::uint64_t retained_objects = 0;
  ObjectId dominator = ObjectId::null;  // Null if no one object keeps it alive.
};

// Objects that all reach one another.
struct Cycle {
  ObjectId least_id = ObjectId::null;
  std::uint64_t objects = 0;
  Bytes size;
};

struct PathStep {
  ObjectId holder = ObjectId::null;
  std::uint32_t slot = 0;
};

struct GraphAnswer {
  std::uint64_t events = 0;
  Bytes allocated;
  std::uint64_t live_objects = 0;
  Bytes live_bytes;
  std::uint64_t roots = 0;
  std::uint64_t pointers = 0;
  std::vector<Retainer> retainers;  // Most first, and then by id.
  std::uint64_t cycle_count = 0;
  std::uint64_t objects_in_cycles = 0;
  std::vector<Cycle> cycles;  // Largest first, and then by id.
  std::optional<Retainer> object;
  std::vector<PathStep> path;  // A shortest one, from a root to that object. Empty if it is a root itself.
  std::string graphviz;
};

// A point after the end, or an object that is not alive at the point, is an InputError.
GraphAnswer query_graph(EventSource& source, const GraphQuery& query);

}  // namespace gcsim
