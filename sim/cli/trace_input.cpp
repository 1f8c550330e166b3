#include "sim/cli/trace_input.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "sim/traces/events/read_ahead.h"

namespace gcsim {

void TraceInput::declare(Arguments& arguments, const std::string& operand_name) {
  arguments.operand(operand_name, into(path_), "A trace in any format, plain or compressed.");
  arguments.option(
      "--format", "FORMAT", [this](const std::string& name) { format_ = parse_trace_format(name); },
      fmt::format("The trace's format, where its content leaves a doubt: {}.", fmt::join(kTraceFormatNames, ", ")));
}

std::unique_ptr<EventSource> TraceInput::open() const { return read_ahead(open_trace(path_, format_)); }

}  // namespace gcsim
