#include "sim/traces/open_trace.h"

#include <fmt/format.h>

#include "model/input_error.h"
#include "sim/traces/text_reader.h"
#include "sim/traces/words.h"

namespace gcsim {

TraceFormat parse_trace_format(std::string_view name) {
  for (std::size_t i = 0; i < kTraceFormatNames.size(); ++i) {
    if (same_word(name, kTraceFormatNames[i])) return static_cast<TraceFormat>(i);
  }
  throw InputError(
      fmt::format("expected a trace format ({}), but found '{}'", fmt::join(kTraceFormatNames, ", "), name));
}

std::unique_ptr<EventSource> open_trace(const std::filesystem::path& path, std::optional<TraceFormat> format) {
  if (format.value_or(TraceFormat::text) != TraceFormat::text) throw InputError("only text traces can be read");
  return read_text_trace(LineReader{ByteReader{path}});
}

}  // namespace gcsim
