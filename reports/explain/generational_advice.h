#pragma once

// What to change, for the diagnoses that only a heap of two contiguous generations has.

#include "reports/explain/full_group.h"

namespace gcsim {

Sentences advice_in_generations(const FullGroup& group);

// Whether soft references may hold much of what they left alive, though the tables do not show it.
bool may_be_held_softly(const FullGroup& group);

}  // namespace gcsim
