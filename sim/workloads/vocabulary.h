#pragma once

#include <memory>

#include "sim/system/json/json_types.h"
#include "sim/workloads/workload.h"

namespace gcsim {

// The `workload` of a scenario, where it is not a trace.
json::Type<std::shared_ptr<const Workload>> generated_workload_type();

}  // namespace gcsim
