#pragma once

// A program as it might be on another day.

#include <compare>
#include <cstdint>

#include "model/base/units.h"
#include "sim/scenario/workload_source.h"

namespace gcsim {

struct ProgramShift {
  Bytes more_alive{};  // Allocated at the start, and never dropped.
  Bytes delay{};       // Garbage after that, so that each phase begins at another place in eden.
  std::uint64_t later_seed = 0;

  friend auto operator<=>(const ProgramShift&, const ProgramShift&) = default;
};

// The workload with that much more, to the next kilobyte. The seed is the trial's to change.
WorkloadSource shifted(const WorkloadSource& workload, const ProgramShift& shift);

}  // namespace gcsim
