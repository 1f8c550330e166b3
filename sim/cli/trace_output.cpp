#include "sim/cli/trace_output.h"

#include <ostream>

#include <fmt/core.h>

#include "sim/traces/trace_writer.h"

namespace gcsim {

void TraceOutput::declare(Arguments& arguments) {
  arguments.operand("OUT", into(path_), "Ends in .gctrace (text) or .gctb (binary); add .gz, .zst or .xz to compress.");
}

void TraceOutput::write(EventSource& source, const Console& console) const {
  const std::uint64_t events = write_trace(source, path_);
  console.warn(source.warnings());
  console.out << fmt::format("Wrote {} events to {}\n", events, path_);
}

}  // namespace gcsim
