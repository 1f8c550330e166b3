#pragma once

#include "model/base/units.h"

namespace gcsim {

// A concurrent phase is done in stints of about this length, between which the program runs. It is short beside the
// time that eden takes to fill, and long enough that scheduling costs the host less than the work does.
inline constexpr Picoseconds kStintLength{100'000'000};

// What one stint took.
struct Stint {
  Picoseconds elapsed;
  Picoseconds cpu;  // Of all its threads together.

  static constexpr Stint of_one_thread(Picoseconds time) { return {time, time}; }
};

}  // namespace gcsim
