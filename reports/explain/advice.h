#pragma once

// What to change, for each kind of trouble with full collections.

#include <span>
#include <string>
#include <vector>

#include "reports/explain/diagnosis.h"

namespace gcsim {

// A paragraph for each kind of trouble, starting with the one that paused the program longest.
std::vector<std::string> advice_on(const ExplainedRun& run, std::span<const FullCollection> collections);

// The diagnosis and the cure for one of them.
std::string advice_on(const ExplainedRun& run, const FullCollection& full);

}  // namespace gcsim
