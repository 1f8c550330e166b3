#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <string>

#include "sim/traces/binary/binary_writer.h"
#include "sim/traces/events/event_source.h"
#include "sim/traces/events/trace_info.h"
#include "sim/traces/events/trace_writer.h"

namespace gcsim {

// Whether the name ends in .gctrace (text) or .gctb (binary), perhaps with a further .gz, .zst or .xz.
bool is_named_as_trace(const std::filesystem::path& path);

// Such a name chooses the format and the compression; any other is an InputError. The file appears, or replaces an
// older one, only when the writer finishes.
std::unique_ptr<TraceWriter> create_trace(const std::filesystem::path& path, const TraceInfo& info = {});

// An uncompressed binary trace, whatever its name, that is written in place. If the writer never finishes, the file
// reads as a partial trace up to its last whole block.
std::unique_ptr<BinaryWriter> create_recording(const std::filesystem::path& path, const TraceInfo& info);

// Writes all of `source`, and what it says about itself, with create_trace. Returns the number of events.
std::uint64_t write_trace(EventSource& source, const std::filesystem::path& path,
                          std::map<std::string, std::string> more_notes = {});

}  // namespace gcsim
