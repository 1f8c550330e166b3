#pragma once

// How a collector's background threads share the machine with the mutators.

#include <algorithm>

#include "model/base/units.h"
#include "model/time/virtual_clock.h"

namespace gcsim {

// Concurrent work is done in slices of about this length, between which the mutators run. It is short beside the time
// that eden takes to fill, and long enough that scheduling costs the host less than the work does.
inline constexpr Picoseconds kTimeSliceLength{100'000'000};

// What one slice took.
struct TimeSlice {
  Picoseconds elapsed;
  Picoseconds cpu;  // Of all its threads together.

  static constexpr TimeSlice of_one_thread(Picoseconds time) { return {time, time}; }
};

struct SpentSlice {
  Duration working;   // By the clock.
  Duration next_due;  // When the threads can take another.
};

// A slice's effects are there from its start. If its threads and the mutators outnumber the processors, all get an
// equal share, and the mutators lose the difference.
inline SpentSlice run_in_background(TimeSlice slice, VirtualClock& clock, unsigned processors) {
  const Picoseconds shared = (slice.cpu + slice.elapsed) / processors;
  clock.wait(to_duration(excess(shared, slice.elapsed)));
  clock.run_beside(to_duration(slice.cpu));
  return {to_duration(std::max(shared, slice.elapsed)), clock.now() + to_duration(slice.elapsed)};
}

}  // namespace gcsim
