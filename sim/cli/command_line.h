#pragma once

#include "sim/cli/console.h"

namespace gcsim {

// Runs the command that `console.arguments` name, and returns the program's exit status.
int run_command_line(const Console& console);

}  // namespace gcsim
