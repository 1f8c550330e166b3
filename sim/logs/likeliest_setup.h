#pragma once

// What neither a log nor the options state: whose rules its JVM followed, and how far its old generation could grow.

#include "sim/logs/replay/logged_setup.h"

namespace gcsim {

// Of the rules and the limits that are possible, gives `jvm` those under which the replay contradicts the log least,
// and adds the caveats.
void choose_likeliest_setup(const LoggedRun& run, LoggedSetup& jvm);

}  // namespace gcsim
