#pragma once

#include <memory>

#include "sim/traces/events/event_source.h"

namespace gcsim {

// Runs `source` on a host thread of its own, a few batches ahead. Events, places, warnings
// and errors are those of the source, and never depend on the threads' timing.
std::unique_ptr<EventSource> read_ahead(std::unique_ptr<EventSource> source);

}  // namespace gcsim
