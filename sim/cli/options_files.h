#pragma once

#include <span>
#include <string>
#include <vector>

#include "model/flags/jdk.h"
#include "sim/cli/console.h"

namespace gcsim {

// The JVM options in the files that `--options-file` named, in order. What is doubtful in them is a warning.
std::vector<std::string> options_in_files(std::span<const std::string> paths, const Jdk& jdk, const Console& console);

}  // namespace gcsim
