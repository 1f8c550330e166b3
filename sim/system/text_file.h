#pragma once

#include <filesystem>
#include <string_view>

namespace gcsim {

// Writes in place, without a draft: for the files of a folder that is a draft itself. Throws std::system_error, with
// the file's name, unless all of the text was written.
void write_text_file(const std::filesystem::path& path, std::string_view text);

}  // namespace gcsim
