#pragma once

// Tries the advice of `explain` on a simulation.

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "reports/explain/advised_changes.h"
#include "reports/tables/stored_runs.h"
#include "sim/scenario/scenario_file.h"
#include "sim/studies/results/manifest.h"
#include "sim/studies/sweep/design.h"
#include "sim/studies/tune/tried_runs.h"

namespace gcsim {

// The scenario of one run of a stored study, with that run's options as its `flags`. Throws InputError if a trace is
// gone or has changed.
Scenario scenario_of_run(const Manifest& manifest, const RunRow& run,
                         const std::function<StudyDesign(ScenarioFile&)>& design_of);

class AdviceTrials final : public AdviceTester {
 public:
  // `make_scenario` is called only if there is advice to try. With `expected`, nothing is tried unless the scenario
  // pauses for exactly that long.
  AdviceTrials(std::function<Scenario()> make_scenario, std::optional<Duration> expected, Engine& engine);

  [[nodiscard]] bool is_able() override;
  [[nodiscard]] std::optional<std::string> effect_of(const Remedy& remedy, RemedyAim aim) override;

  // A paragraph on what was tried, or on why nothing could be. Empty if there was no advice.
  [[nodiscard]] std::string summary() const;
  // Those of the scenario, once it has run.
  [[nodiscard]] std::vector<std::string> caveats() const;

 private:
  void start();

  std::function<Scenario()> make_scenario_;
  std::optional<Duration> expected_;
  Engine& engine_;
  std::optional<TriedRuns> runs_;
  OptionList given_;
  std::optional<std::string> obstacle_;
  std::uint64_t helpful_ = 0;
  std::uint64_t useless_ = 0;
};

}  // namespace gcsim
