#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string_view>

#include "sim/traces/event_source.h"

namespace gcsim {

enum class TraceFormat : std::uint8_t { text, binary, garcosim };
// As `--format` spells them, in the order of TraceFormat.
inline constexpr std::array<std::string_view, 3> kTraceFormatNames{"text", "binary", "garcosim"};

// An unknown name is an InputError that lists the known ones.
TraceFormat parse_trace_format(std::string_view name);

// Streams a trace from a file or a pipe, plain or compressed with gzip, zstd or xz. Without `format`, the content tells
// it. Opening and reading throw InputErrors that name the file and the line.
std::unique_ptr<EventSource> open_trace(const std::filesystem::path& path,
                                        std::optional<TraceFormat> format = std::nullopt);

}  // namespace gcsim
