#pragma once

// What goes wrong in a heap of regions over a whole run, and what to change.

#include <span>

#include "reports/explain/diagnosis.h"
#include "reports/explain/region_remedies.h"

namespace gcsim {

// Of a full collection that the heap itself called for.
Diagnosis diagnose_in_regions(const ExplainedRun& run, const FullCollection& full);

// On those that it gave one diagnosis.
Sentences advice_in_regions(const ExplainedRun& run, std::span<const FullCollection* const> alike);

// A paragraph for each trouble other than full collections.
std::vector<std::string> troubles_in_regions(const ExplainedRun& run);

}  // namespace gcsim
