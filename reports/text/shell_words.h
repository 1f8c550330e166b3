#pragma once

#include <span>
#include <string>

namespace gcsim {

// Quoted if it must be, so that a POSIX shell takes it for one argument and expands nothing.
std::string shell_word(const std::string& text);

// As a user would type it.
std::string shell_command(std::span<const std::string> words);

}  // namespace gcsim
