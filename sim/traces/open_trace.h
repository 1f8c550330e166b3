#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string_view>

#include "sim/traces/events/event_source.h"

namespace gcsim {

enum class TraceFormat : std::uint8_t { text, binary, garcosim, et1, et2, et3 };
// As `--format` spells them, in the order of TraceFormat.
inline constexpr std::array<std::string_view, 6> kTraceFormatNames{"text", "binary", "garcosim", "et1", "et2", "et3"};

// An unknown name is an InputError that lists the known ones.
TraceFormat parse_trace_format(std::string_view name);

// Streams a trace from a file or a pipe, plain or compressed with gzip, zstd or xz. Without `format`, the content tells
// it. Opening and reading throw InputErrors that name the file and the line. Elephant Tracks (et1 to et3) cannot come
// from a pipe.
std::unique_ptr<EventSource> open_trace(const std::filesystem::path& path,
                                        std::optional<TraceFormat> format = std::nullopt);

}  // namespace gcsim
