#pragma once

#include <string>
#include <vector>

#include "sim/logs/replay/logged_setup.h"

namespace gcsim {

// Caveats on an OutOfMemoryError that the run's outcome does not show: one for class metadata, or Parallel's "GC
// overhead limit exceeded", of which a GC log has only signs.
std::vector<std::string> caveats_on_errors(const LoggedRun& run, const LoggedSetup& jvm);

}  // namespace gcsim
