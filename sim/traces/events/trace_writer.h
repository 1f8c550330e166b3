#pragma once

#include <span>

#include "sim/traces/events/event.h"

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

}  // namespace gcsim
