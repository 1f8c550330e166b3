#pragma once

#include <filesystem>
#include <string_view>

namespace gcsim {

// What a scenario calls the recording of docs/examples/Carts.java that is built into the program.
inline constexpr std::string_view kBundledTrace = "bundled:carts";

// A file with its content, for as long as this process lives.
std::filesystem::path bundled_trace_file();

}  // namespace gcsim
