#pragma once

// What `trace stats` tells. Ages and moments are counted in bytes allocated, which every trace has.

#include <array>
#include <cstdint>
#include <vector>

#include "model/base/layout.h"
#include "model/base/units.h"
#include "sim/traces/events/event_source.h"
#include "sim/traces/events/event_syntax.h"

namespace gcsim {

struct Percentages {
  double objects = 0;
  double bytes = 0;
};

struct ObjectCount {
  void add(Bytes size) {
    ++objects;
    bytes += size;
  }
  // `all` has some objects.
  [[nodiscard]] Percentages share_of(const ObjectCount& all) const;

  std::uint64_t objects = 0;
  Bytes bytes;
};

struct ThreadStats {
  std::uint64_t thread = 0;
  ObjectCount allocated;
};

// The objects that are larger than half of `up_to`, and at most that.
struct SizeClass {
  Bytes up_to;
  ObjectCount allocated;
};

// The objects that lived while at least `age` more was allocated, or to the end.
struct Survivors {
  Bytes age;
  ObjectCount count;
};

// The last moment at which no more than `allocated` had been allocated.
struct LiveSample {
  Bytes allocated;
  Duration work;
  Bytes live;
};

struct TraceStats {
  std::array<std::uint64_t, kEventSyntax.size()> events{};  // By kind.
  ObjectCount allocated;
  ObjectCount live;  // At the end.
  Duration work{};
  std::vector<ThreadStats> threads;  // In the order in which they were first named.
  std::vector<SizeClass> sizes;
  std::vector<Survivors> survival;
  std::vector<LiveSample> live_samples;  // Evenly spaced, and one at the end.
  TraceInfo info;
};

// Reads all of `source`. An event that no program could make is an InputError.
TraceStats measure_trace(EventSource& source, const ObjectLayout& layout = {});

}  // namespace gcsim
