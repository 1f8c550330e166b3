#pragma once

// What would have changed a decision. Each remedy is a sentence.

#include <optional>
#include <string>
#include <vector>

#include "model/config/jdks/jdk.h"
#include "model/events/reason.h"
#include "reports/tables/cells.h"

namespace gcsim {

// How much more room in the old generation the promotion average asked for, or if a log does not tell the average, the
// most that it can have asked for. None if the rule does not quote it.
std::optional<double> shortfall(Rule rule, const Operands& operands);

// Those that follow from the rule's operands and the JDK's rules alone.
std::vector<std::string> remedies_for(Rule rule, const Operands& operands, const PromotionRules& rules);

}  // namespace gcsim
