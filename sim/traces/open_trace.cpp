#include "sim/traces/open_trace.h"

#include <utility>

#include <fmt/format.h>

#include "model/input_error.h"
#include "sim/traces/binary_reader.h"
#include "sim/traces/garcosim_reader.h"
#include "sim/traces/text_reader.h"
#include "sim/traces/words.h"

namespace gcsim {
namespace {

TraceFormat format_of_text(LineReader& lines) {
  const std::optional<std::string_view> line = lines.peek_past_comments("#%");
  if (line && starts_text_trace(*line)) return TraceFormat::text;
  if (line && starts_garcosim_trace(*line)) return TraceFormat::garcosim;
  lines.fail(fmt::format("expected 'gctrace 1', or a record of GarCoSim, but found {}",
                         line ? describe_word(WordCursor{*line}.next()) : "the end of the file"));
}

}  // namespace

TraceFormat parse_trace_format(std::string_view name) {
  for (std::size_t i = 0; i < kTraceFormatNames.size(); ++i) {
    if (same_word(name, kTraceFormatNames[i])) return static_cast<TraceFormat>(i);
  }
  throw InputError(
      fmt::format("expected a trace format ({}), but found '{}'", fmt::join(kTraceFormatNames, ", "), name));
}

std::unique_ptr<EventSource> open_trace(const std::filesystem::path& path, std::optional<TraceFormat> format) {
  ByteReader bytes{path};
  if (format ? format == TraceFormat::binary : starts_binary_trace(bytes)) return read_binary_trace(std::move(bytes));
  LineReader lines{std::move(bytes)};
  if (!format) format = format_of_text(lines);
  return format == TraceFormat::text ? read_text_trace(std::move(lines)) : read_garcosim_trace(std::move(lines));
}

}  // namespace gcsim
