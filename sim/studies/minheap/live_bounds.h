#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "model/base/layout.h"
#include "model/base/units.h"
#include "sim/traces/events/event_source.h"

namespace gcsim {

// Bounds on the bytes that a program keeps strongly reachable, from one reading of it. Moments are counts of the bytes
// that it has allocated.
struct LiveBounds {
  // Of the program from some moment to its end.
  struct Rest {
    Bytes most_live;
    Bytes least_live;
    Bytes largest_object;  // That it allocates.
  };

  Bytes step;               // Between the moments of `rests`.
  std::vector<Rest> rests;  // Never empty.
  Bytes least_peak;         // It has at least so much alive at some moment, outside any archive.
  Bytes archive;
  Bytes allocated;
  Duration worked{};
  Bytes largest_small_object;
  std::map<Bytes, std::uint64_t> large_objects;  // How many there are of each size that a region could find humongous.
  bool has_finalizers = false;
  bool has_phantoms = false;
  std::vector<std::string> warnings;  // Of the source.

  [[nodiscard]] const Rest& from(Bytes moment) const;
};

// Throws InputError if the trace is bad.
LiveBounds find_live_bounds(EventSource& source, const ObjectLayout& layout);

}  // namespace gcsim
