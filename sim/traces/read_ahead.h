#pragma once

#include <memory>

#include "sim/traces/event_source.h"

namespace gcsim {

// Runs `source` on a host thread of its own, a few batches ahead. Events, places, warnings and errors are those of the
// source, and never depend on the threads' timing. It pays when a core is free and the source takes more than a
// nanosecond or two for an event, as text, compressed files and generators do.
std::unique_ptr<EventSource> read_ahead(std::unique_ptr<EventSource> source);

}  // namespace gcsim
