#pragma once

#include "model/config/resolve.h"
#include "sim/scenario/scenario.h"

namespace gcsim {

// A workload that gives sizes instead of shapes is exact only under the default object layout. Under another this adds
// a caveat to the JVM. A trace of sizes is an InputError there, unless the scenario allows what is not modelled: then
// the JVM gets the default layout.
void reconcile_layout(const Scenario& scenario, ResolvedJvm& jvm);

}  // namespace gcsim
