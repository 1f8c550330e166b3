#pragma once

// The values that the workload vocabulary is spelt in.

#include "sim/system/json/json_types.h"
#include "sim/workloads/distribution.h"
#include "sim/workloads/workload.h"

namespace gcsim {

// 0.05 or "5%".
json::Type<double> share_type();
// "100m/s" or "64/20ms", as bytes a second.
json::Type<double> rate_type();

// Each is a fixed amount or a random one.
json::Type<Distribution> random_size_type(Bytes min, Bytes max);
json::Type<Distribution> random_time_type();
json::Type<Lifetime> lifetime_type();

}  // namespace gcsim
