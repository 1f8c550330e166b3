#pragma once

// The recordings that are built into the program. A scenario calls one "bundled:NAME".

#include <filesystem>
#include <string>
#include <string_view>

namespace gcsim {

constexpr bool is_bundled_trace(std::string_view trace) { return trace.starts_with("bundled:"); }

// The path itself, or for a bundled trace a file with its content that lasts as long as this process. An unknown name
// is an InputError.
std::filesystem::path file_of_trace(const std::string& trace);

}  // namespace gcsim
