#pragma once

// Pauses that stand out, other than for being full collections, and what made them long.

#include <cstdint>
#include <string>
#include <vector>

#include "reports/explain/explained_run.h"

namespace gcsim {

// A paragraph for each reason, starting with the one that paused the program longest.
std::vector<std::string> advice_on_long_pauses(const ExplainedRun& run);

// The same for the pauses of one collection, or of one cycle.
std::vector<std::string> advice_on_pause_of_collection(const ExplainedRun& run, std::uint64_t gc);
std::vector<std::string> advice_on_pauses_of_cycle(const ExplainedRun& run, std::uint64_t cycle);

}  // namespace gcsim
