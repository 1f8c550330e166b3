#pragma once

// Telling the files that a scenario is made of from gcsim's other inputs, by their starts.

#include <filesystem>
#include <string>

namespace gcsim {

// The text of a scenario or a file of costs. Throws InputError if it is too large, or plainly a trace or a GC log.
std::string read_json_text(const std::string& path);

// Whether it is a regular file that does not begin as a scenario does. Traces have too many formats to ask more.
bool may_be_trace_file(const std::filesystem::path& path);

}  // namespace gcsim
