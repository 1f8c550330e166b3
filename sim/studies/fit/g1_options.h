#pragma once

#include <string>
#include <vector>

#include "sim/logs/replay/logged_setup.h"
#include "sim/studies/fit/fitted_jvm.h"

namespace gcsim {

// Options without which G1 would not have sized its heap, its eden and its threshold as the log shows, for whatever
// `stated` leaves open.
std::vector<std::string> guess_g1_options(const LoggedRun& run, const LoggedSetup& logged, const Request& stated);

// The JVM itself, unless the log is of an earlier JDK and has failed evacuations. Preventive pauses, which that JDK
// lacked, would avoid those, so this gives the same options to the next JDK without them.
FittedJvm stand_in_for(const LoggedRun& run, FittedJvm jvm);

}  // namespace gcsim
