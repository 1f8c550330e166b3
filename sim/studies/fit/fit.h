#pragma once

#include <optional>
#include <string>
#include <vector>

#include "reports/measures/run_measures.h"
#include "sim/engine/engine.h"
#include "sim/logs/replay/logged_setup.h"

namespace gcsim {

// The part of a run in which a log and a simulation are compared.
struct ComparedRun {
  RunMeasures measures;
  Duration elapsed{};
};

struct Fit {
  JvmSetup setup;        // Of the scenario.
  std::string scenario;  // As JSON.
  ComparedRun logged;
  ComparedRun simulated;              // As a run of that scenario has it.
  std::vector<std::string> unknowns;  // What the log could not tell, and what was assumed.
  std::vector<std::string> caveats;   // The scenario has them too.
  bool is_poor = false;
};

ComparedRun measure_log(const LoggedRun& run, const LoggedSetup& jvm);

// A caveat, unless the two agree to within a quarter in collections, cycles and promoted bytes, or those are tiny.
std::optional<std::string> judge_fit(const RunMeasures& logged, const RunMeasures& simulated, CollectorKind collector);

// `name` must need no escaping in JSON, and `caveats` are the log's. Throws InputError if the log has too few
// collections.
Fit fit_scenario(LoggedRun run, const LoggedSetup& jvm, const std::string& name, std::vector<std::string> caveats,
                 Engine& engine);

}  // namespace gcsim
