#pragma once

#include <sstream>
#include <string>
#include <utility>
#include <vector>

#include "sim/cli/command_line.h"

namespace gcsim {

struct CommandResult {
  int status;
  std::string out;
  std::string err;
};

// Runs `gcsim ARGUMENTS` in this process. A Workspace gives it a folder to run in.
inline CommandResult run_gcsim(std::vector<std::string> arguments) {
  std::ostringstream out;
  std::ostringstream err;
  const int status = run_command_line({out, err, false, std::move(arguments)});
  return {status, out.str(), err.str()};
}

}  // namespace gcsim
