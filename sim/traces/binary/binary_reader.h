#pragma once

#include <memory>
#include <string_view>

#include "sim/system/byte_reader.h"
#include "sim/traces/events/event_source.h"

namespace gcsim {

bool starts_binary_trace(std::string_view start);
// Consumes nothing.
bool starts_binary_trace(ByteReader& bytes);

std::unique_ptr<EventSource> read_binary_trace(ByteReader bytes);

}  // namespace gcsim
