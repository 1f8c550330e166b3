#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "sim/logs/replay/logged_setup.h"

namespace gcsim {

// The number of the first collection of a streak that is long and futile enough for Parallel's overhead limit. Whether
// the JVM found that they also took too much of the time is not logged.
std::optional<std::size_t> first_futile_streak(const LoggedRun& run, const JvmSetup& setup);

// Caveats on an OutOfMemoryError that the run's outcome does not show: one for class metadata, or Parallel's "GC
// overhead limit exceeded", of which a GC log has only signs.
std::vector<std::string> caveats_on_errors(const LoggedRun& run, const LoggedSetup& jvm);

}  // namespace gcsim
