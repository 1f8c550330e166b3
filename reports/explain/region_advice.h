#pragma once

// Why a heap of regions needed full collections, and what to change.

#include "reports/explain/diagnosis.h"
#include "reports/explain/full_group.h"

namespace gcsim {

// Of a full collection that the heap itself called for.
Diagnosis diagnose_in_regions(const ExplainedRun& run, const FullCollection& full);

// For the diagnoses that only such a heap has.
Sentences advice_in_regions(const FullGroup& group);

}  // namespace gcsim
