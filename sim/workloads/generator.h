#pragma once

#include <cstdint>
#include <memory>

#include "sim/traces/events/event_source.h"
#include "sim/workloads/workload.h"

namespace gcsim {

// The events of a workload. They depend on these two arguments alone, and number their objects from 1.
std::unique_ptr<EventSource> generate(std::shared_ptr<const Workload> workload, std::uint64_t seed);

// What its events say of themselves.
TraceInfo info_of(const Workload& workload);

}  // namespace gcsim
