#pragma once

#include <string>
#include <vector>

#include "model/config/jvm_setup.h"
#include "sim/logs/base/logged_run.h"

namespace gcsim {

// Cuts the run down to what a fit can use: its longest stretch of collections that have their sizes and no gap, up to a
// limit, and up to where a simulation would end for lack of memory. Returns a caveat if that is not all. Throws
// InputError if there is no such collection.
std::vector<std::string> keep_part_to_fit(LoggedRun& run, const JvmSetup& setup);

}  // namespace gcsim
