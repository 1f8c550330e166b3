#pragma once

#include <memory>
#include <string_view>

#include "sim/system/line_reader.h"
#include "sim/traces/events/event_source.h"

namespace gcsim {

// Whether a file's first line that is not a comment starts a text trace.
bool starts_text_trace(std::string_view line);

std::unique_ptr<EventSource> read_text_trace(LineReader lines);

}  // namespace gcsim
