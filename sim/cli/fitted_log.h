#pragma once

#include "sim/cli/log_arguments.h"
#include "sim/studies/fit/fit.h"

namespace gcsim {

// Fits a scenario to the longest run in `logs`, which `arguments` has read, and shows its progress.
Fit fit_longest_run(LogArguments& arguments, Logs& logs, unsigned threads, const Console& console);

}  // namespace gcsim
