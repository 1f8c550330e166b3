#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string_view>

#include "sim/traces/events/event_source.h"
#include "sim/traces/events/trace_format.h"

namespace gcsim {

// An unknown name is an InputError that lists the known ones.
TraceFormat parse_trace_format(std::string_view name);

// Streams a trace from a file or a pipe, plain or compressed with gzip, zstd or xz. Without `format`, the content tells
// it. Opening and reading throw InputErrors that name the file and the line. Elephant Tracks (et1 to et3) cannot come
// from a pipe.
std::unique_ptr<EventSource> open_trace(const std::filesystem::path& path,
                                        std::optional<TraceFormat> format = std::nullopt);

// What the file says of itself at its start. None if it cannot be opened as a trace.
std::optional<TraceInfo> info_of_trace(const std::filesystem::path& path);

// The same, but always quick: another project's format says nothing of itself, and is not opened. None for a pipe too,
// which this would use up.
std::optional<TraceInfo> peek_at_trace(const std::filesystem::path& path);

}  // namespace gcsim
