#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sim/traces/open_trace.h"

namespace gcsim {

std::vector<Event> read_all(EventSource& source);

// The events as the lines of a text trace, each ending in "; ". It does not use the text writer.
std::string spell(const std::vector<Event>& events);

// These write `content` to the file "t" in the current folder, and read that.
std::string events_of(std::string_view content, std::optional<TraceFormat> format = std::nullopt);
std::vector<std::string> warnings_of(std::string_view content);
std::string error_of(std::string_view content, std::optional<TraceFormat> format = std::nullopt);

// A folder of other projects' sample traces. They are no part of this project, and may be absent.
std::filesystem::path samples_of(std::string_view format);

}  // namespace gcsim
