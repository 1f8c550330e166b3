#pragma once

#include <string>
#include <vector>

#include "reports/measures/run_measures.h"
#include "sim/engine/engine.h"
#include "sim/logs/replay/logged_setup.h"
#include "sim/scenario/scenario.h"

namespace gcsim {

struct LogCalibration {
  CostChoice costs;
  JvmSetup jvm;
  RunMeasures logged;
  RunMeasures before;      // The program under the log's options, with the costs that it had,
  RunMeasures calibrated;  // and with the new ones.
  std::vector<std::string> caveats;
};

// Scales the scenario's costs to a real log of its program. The JVM is the log's. Throws InputError if
// the log has too little, or plainly is not of that program under those options.
LogCalibration calibrate_on_log(const Scenario& program, const LoggedRun& run, const LoggedSetup& jvm, Engine& engine);

}  // namespace gcsim
