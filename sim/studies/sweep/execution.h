#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "reports/tables/run_recorder.h"
#include "sim/studies/sweep/plan.h"

namespace gcsim {

struct Execution {
  std::uint64_t simulations = 0;      // Fewer than the runs, where some could follow another.
  std::vector<std::string> warnings;  // About the workloads.
};

// Does these runs of the plan. `on_progress` is told how many are done, with parts, by one thread at a time.
Execution execute(const Plan& plan, std::span<const std::uint64_t> runs, unsigned threads, RunStore& store,
                  const std::function<void(double runs_done)>& on_progress);

// The host time that one run is likely to take, in seconds, from a short trial of a few.
std::optional<double> estimate_run_seconds(const Plan& plan);

}  // namespace gcsim
