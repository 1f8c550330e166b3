#pragma once

// What to change, for each diagnosis of full collections. The advice that depends on the kind of heap is in
// generational_advice.h and region_advice.h.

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
