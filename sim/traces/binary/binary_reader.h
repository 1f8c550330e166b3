#pragma once

#include <memory>

#include "sim/system/byte_reader.h"
#include "sim/traces/events/event_source.h"

namespace gcsim {

// Consumes nothing.
bool starts_binary_trace(ByteReader& bytes);

std::unique_ptr<EventSource> read_binary_trace(ByteReader bytes);

}  // namespace gcsim
