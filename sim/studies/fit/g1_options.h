#pragma once

#include <string>
#include <vector>

#include "sim/logs/replay/logged_setup.h"

namespace gcsim {

// Options without which G1 would not have sized its heap, its eden and its threshold as the log shows, for whatever
// `stated` leaves open.
std::vector<std::string> guess_g1_options(const LoggedRun& run, const LoggedSetup& logged, const Request& stated);

}  // namespace gcsim
