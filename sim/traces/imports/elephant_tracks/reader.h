#pragma once

#include <filesystem>
#include <memory>

#include "sim/traces/events/event_source.h"
#include "sim/traces/events/trace_format.h"

namespace gcsim::elephant_tracks {

// These traces have deaths in place of roots, so each object is held from its allocation to its death. The file is
// read twice, the first time in this call.
std::unique_ptr<EventSource> read_trace(const std::filesystem::path& path, TraceFormat version);

}  // namespace gcsim::elephant_tracks
