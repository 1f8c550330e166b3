#pragma once

#include "reports/measures/run_measures.h"
#include "sim/scenario/cost_choice.h"

namespace gcsim {

// The costs with which a simulation that had `costs` would take as long as the log over each kind of work, on
// average. A kind that either of them lacks is scaled as the young collections are: what makes those slow, such as
// the machine or scattered objects, slows the rest too.
CostChoice scaled_to_log(CostChoice costs, const RunMeasures& logged, const RunMeasures& simulated);

}  // namespace gcsim
