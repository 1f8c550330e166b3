#pragma once

#include <cstdint>
#include <string>

#include "reports/explain/explained_run.h"

namespace gcsim {

// Why something happened in a run: the rule, its operands, and the nearest flag values that would have decided
// otherwise. A number that the run lacks is an InputError.
std::string explain_collection(const ExplainedRun& run, std::uint64_t gc);
std::string explain_cycle(const ExplainedRun& run, std::uint64_t cycle);

// The same for a whole run: what its full collections and its long pauses come from, and what to change.
std::string explain_run(const ExplainedRun& run);

}  // namespace gcsim
