#pragma once

#include <filesystem>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>

namespace gcsim {

// In hexadecimal, as sha256sum prints it.
std::string sha256(std::string_view text);

// None for a pipe, which reading would use up, or once `stop` is requested.
std::optional<std::string> sha256_of_file(const std::string& path, const std::stop_token& stop);

// A quick one, against accidents. It leaves out what a checkout or an editor may change without changing what the
// file says: a byte-order mark, carriage returns, and line ends at the end.
std::string checksum_of_text(const std::filesystem::path& path);

}  // namespace gcsim
