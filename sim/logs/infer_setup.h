#pragma once

#include <span>
#include <string>

#include "sim/logs/replay/logged_setup.h"

namespace gcsim {

// The profile of the JDK that wrote the log, or the nearest. Of several that can have written a unified log, the
// newest.
const Jdk& jdk_of(const LoggedRun& run);

// The user's options come after those of the log's header. Throws InputError if they are bad, or ask for a collector
// other than the log's.
LoggedSetup setup_of(const LoggedRun& run, std::span<const std::string> user_options);

}  // namespace gcsim
