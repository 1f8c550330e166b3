#pragma once

// What runs.csv says of a run's promotion average.

#include <string_view>

#include "model/config/flags.h"
#include "model/config/jdks/jdks.h"
#include "reports/tables/stored_runs.h"

namespace gcsim {

// Those that it follows.
const PromotionRules& rules_of(const RunRow& run);
// With its parameters.
std::string_view estimator_in(const RunRow& run);
// The default flags but for these, with the weight under both its names.
Flags weight_and_padding_of(const RunRow& run);

}  // namespace gcsim
