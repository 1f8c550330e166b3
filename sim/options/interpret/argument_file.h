#pragma once

#include <string>
#include <vector>

#include "sim/options/base/diagnostics.h"

namespace gcsim {

// The words of a file that `java` reads itself. Blanks separate them, quotes hold one together and # begins a comment.
// There are no variables. Throws InputError.
std::vector<Word> read_argument_file(const std::string& path, Diagnostics& diagnostics);

}  // namespace gcsim
