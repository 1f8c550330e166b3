#pragma once

#include <string>
#include <vector>

#include "sim/logs/replay/logged_setup.h"
#include "sim/studies/fit/fitted_jvm.h"

namespace gcsim {

// Options without which G1 would not have sized its heap, its eden and its threshold as the log shows, for whatever
// `stated` leaves open.
std::vector<std::string> guess_g1_options(const LoggedRun& run, const LoggedSetup& logged, const Request& stated);

// For a log of a JDK before the scenario's: that JVM with options that imitate the older one. They turn off preventive
// pauses, which it lacked, and may fix the threshold for marking where the log's cycles began.
std::vector<FittedJvm> imitations_of_older_g1(const LoggedRun& run, const FittedJvm& jvm);

}  // namespace gcsim
