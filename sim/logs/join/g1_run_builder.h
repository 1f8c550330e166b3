#pragma once

#include "sim/logs/base/log_damage.h"
#include "sim/logs/base/log_entry.h"

namespace gcsim {

// Reads G1's entries into the run's collections, pauses and cycles, and leaves none.
void take_g1_entries(LogEntries& entries, LoggedRun& run, LogDamage& damage);

}  // namespace gcsim
