#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <span>
#include <string>

#include "sim/traces/events/event.h"
#include "sim/traces/events/event_source.h"
#include "sim/traces/events/trace_info.h"

namespace gcsim {

// Streams events to a file. A failure to write is a std::runtime_error that names the file.
class TraceWriter {
 public:
  virtual ~TraceWriter() = default;

  virtual void write(std::span<const Event> events) = 0;
  // Hands all that has been written to the operating system, so that a recording keeps it if this process dies.
  virtual void flush() = 0;
  // Completes the file. `partial` adds to what the TraceInfo said at the start.
  virtual void finish(bool partial) = 0;
};

// Whether the name ends in .gctrace (text) or .gctb (binary), perhaps with a further .gz, .zst or .xz.
bool is_named_as_trace(const std::filesystem::path& path);

// Such a name chooses the format and the compression; any other is an InputError. The file appears, or replaces an
// older one, only when the writer finishes.
std::unique_ptr<TraceWriter> create_trace(const std::filesystem::path& path, const TraceInfo& info = {});

// An uncompressed binary trace, whatever its name, that is written in place. If the writer never finishes, the file
// reads as a partial trace up to its last whole block.
std::unique_ptr<TraceWriter> create_recording(const std::filesystem::path& path, const TraceInfo& info);

// Writes all of `source`, and what it says about itself, with create_trace. Returns the number of events.
std::uint64_t write_trace(EventSource& source, const std::filesystem::path& path,
                          std::map<std::string, std::string> more_notes = {});

}  // namespace gcsim
