#pragma once

// Which of G1's rules a log bears out, with the operands that it shows.

#include <cstddef>
#include <optional>

#include "sim/logs/base/logged_run.h"

namespace gcsim {

// Each is of the collection at `index`.
Reason g1_pause_reason(const LoggedRun& run, std::size_t index);
Reason g1_cycle_reason(const LoggedRun& run, std::size_t index);
std::optional<Reason> g1_young_length_reason(const LoggedRun& run, std::size_t index);

std::optional<Reason> g1_old_choice_reason(const G1Figures& figures);
std::optional<Reason> g1_threshold_reason(const G1Figures& figures);

// A full collection has moved and cleared all that it could, and left no region free.
bool g1_ran_out_of_memory(const LoggedRun& run, std::size_t index);

}  // namespace gcsim
