#pragma once

// What to change, for each diagnosis of full collections.

#include <span>
#include <string>
#include <vector>

#include "reports/explain/diagnosis.h"

namespace gcsim {

// A paragraph for each diagnosis, starting with the one that paused the program longest.
std::vector<std::string> advice_on(const ExplainedRun& run, std::span<const FullCollection> collections);

// The diagnosis and the advice for one of them.
std::string advice_on(const ExplainedRun& run, const FullCollection& full);

}  // namespace gcsim
