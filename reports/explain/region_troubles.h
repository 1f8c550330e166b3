#pragma once

// What goes wrong in the young and mixed pauses of a heap of regions, over a whole run, and what to change.

#include <string>
#include <vector>

#include "reports/explain/explained_run.h"

namespace gcsim {

// A paragraph for each trouble.
std::vector<std::string> troubles_in_regions(const ExplainedRun& run);

}  // namespace gcsim
