#pragma once

#include <memory>
#include <string_view>

#include "sim/system/line_reader.h"
#include "sim/traces/events/event_source.h"

namespace gcsim {

// Whether a file's first line that is not a comment is one of GarCoSim's.
bool starts_garcosim_trace(std::string_view line);

// Reads trace format 3, as TraceFileSim 5.0.0 understands it.
std::unique_ptr<EventSource> read_garcosim_trace(LineReader lines);

}  // namespace gcsim
