#pragma once

#include <span>
#include <string>
#include <vector>

#include "sim/logs/base/logged_run.h"

namespace gcsim {

struct Logs {
  std::vector<std::string> files;    // With folders replaced by what they hold, in order of name.
  std::vector<LoggedRun> runs;       // At least one. In the order of the paths, and those of one path by their times.
  std::vector<std::string> caveats;  // What is damaged or missing.
};

// Reads GC logs of Serial, Parallel, CMS and G1, in either format, however they were gathered and packed. Rotated files
// may come in any order. Throws InputError for another collector's log, and if there is no pause at all.
Logs read_logs(std::span<const std::string> paths);

}  // namespace gcsim
