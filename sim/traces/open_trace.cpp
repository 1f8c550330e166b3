#include "sim/traces/open_trace.h"

#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "model/base/input_error.h"
#include "sim/system/words.h"
#include "sim/traces/binary/binary_reader.h"
#include "sim/traces/imports/elephant_tracks/reader.h"
#include "sim/traces/imports/elephant_tracks/records.h"
#include "sim/traces/imports/elephant_tracks/version.h"
#include "sim/traces/imports/garcosim_reader.h"
#include "sim/traces/text/text_reader.h"

namespace gcsim {
namespace {

// None for Elephant Tracks, whose versions one line does not tell apart.
std::optional<TraceFormat> format_of_first_line(LineReader& lines) {
  const std::optional<std::string_view> line = lines.peek_past_comments("#%");
  if (line && starts_text_trace(*line)) return TraceFormat::text;
  if (line && starts_garcosim_trace(*line)) return TraceFormat::garcosim;
  if (line && elephant_tracks::is_record(*line)) return std::nullopt;
  lines.fail(
      fmt::format("expected 'gctrace 1' or 'gctrace 2', or a record of GarCoSim or Elephant Tracks, but found {}",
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
  if (!format) format = format_of_first_line(lines);
  if (format == TraceFormat::text) return read_text_trace(std::move(lines));
  if (format == TraceFormat::garcosim) return read_garcosim_trace(std::move(lines));
  if (!std::filesystem::is_regular_file(path)) {
    throw InputError(
        fmt::format("{}: an Elephant Tracks trace is read twice; expected a file, not a pipe", path.string()));
  }
  return elephant_tracks::read_trace(path, format ? *format : elephant_tracks::tell_version(std::move(lines)));
}

std::optional<TraceInfo> info_of_trace(const std::filesystem::path& path) try {
  return open_trace(path)->info();
} catch (const InputError&) {
  return std::nullopt;
}

std::optional<TraceInfo> peek_at_trace(const std::filesystem::path& path) try {
  if (std::error_code ignored; !is_regular_file(path, ignored)) return std::nullopt;
  ByteReader bytes{path};
  if (starts_binary_trace(bytes)) return read_binary_trace(std::move(bytes))->info();
  LineReader lines{std::move(bytes)};
  return format_of_first_line(lines) == TraceFormat::text ? read_text_trace(std::move(lines))->info() : TraceInfo{};
} catch (const InputError&) {
  return std::nullopt;
}

}  // namespace gcsim
