#pragma once

#include <cstdint>
#include <string_view>

#include "sim/options/parse/statements.h"

namespace gcsim {

// Adds the statements and branches of a shell, batch or PowerShell script, a Dockerfile or a list of arguments. In any
// other text it finds the words that stand together. Throws InputError only if they are nested too deep.
void parse_script(Script& script, const Context& context, std::string_view text, std::uint64_t first_line);

}  // namespace gcsim
