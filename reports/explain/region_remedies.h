#pragma once

// What would have changed a decision of a collector of regions. Each remedy is a sentence, for `fit_for`.

#include <optional>
#include <string>

#include "reports/explain/explained_run.h"

namespace gcsim {

// For any of its rules. `at` is the collection at which the rule fired, or the last before that.
Sentences remedies_in_regions(const ExplainedRun& run, const CollectionRow& at, Rule rule, const Operands& operands);

// Whether the flags fixed its young length, as far as the table tells.
bool has_fixed_young(const ExplainedRun& run);

// On a pause that found no room for an object.
Sentences remedies_for_failure(const ExplainedRun& run);

// How to keep an object of that size from being humongous. A log may not tell the size.
std::string larger_regions_for(const ExplainedRun& run, const CollectionRow& at, std::optional<double> object);

// "-XX:-G1UseAdaptiveIHOP -XX:InitiatingHeapOccupancyPercent=30", less what the JDK lacks.
std::string fixed_threshold(const ExplainedRun& run, double percent);

}  // namespace gcsim
