#pragma once

#include <iosfwd>
#include <span>
#include <string>

#include "sim/cli/commands.h"

namespace gcsim {

// Hands `command` what it declares of the words that follow its name. Returns false if they ask for help, which then
// goes to `out`. Bad usage is an InputError.
bool parse_arguments(const CommandInfo& info, Command& command, std::span<const std::string> words, std::ostream& out);

}  // namespace gcsim
