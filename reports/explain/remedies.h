#pragma once

// What would have changed a decision. Each remedy is a sentence.

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "reports/explain/explained_run.h"

namespace gcsim {

// How much more room in the old generation the promotion average asked for, or if a log does not tell the average, the
// most that it can have asked for. None if the rule does not quote it.
std::optional<double> shortfall(Rule rule, const Operands& operands);

// Those that follow from the rule's operands alone.
std::vector<std::string> remedies_for(Rule rule, const Operands& operands);

// The next two replay the run's samples, but only if that repeats what the run's own average was and did. Collections
// are given by their index.

// For each parameter of the run's estimator, the nearest value under which it would have answered otherwise, if it had
// a say in this collection.
std::vector<std::string> remedies_in_average(const ExplainedRun& run, std::size_t collection);

// The values that would have avoided most of these full collections, which the average forced; or that none would.
std::vector<std::string> cures_in_average(const ExplainedRun& run, std::span<const std::size_t> forced);

}  // namespace gcsim
