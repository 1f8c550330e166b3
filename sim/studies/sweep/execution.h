#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "reports/tables/run_recorder.h"
#include "sim/engine/engine.h"
#include "sim/studies/sweep/plan.h"

namespace gcsim {

// Does these runs of the plan, and gives their rows to `store`. Returns the caveats that only the runs could find.
std::vector<std::string> execute(const Plan& plan, std::span<const std::uint64_t> runs, Engine& engine, RunStore& store,
                                 const Engine::Progress& on_progress);

// The host time that one run is likely to take, in seconds, from the start of a few.
std::optional<double> estimate_run_seconds(const Plan& plan);

}  // namespace gcsim
