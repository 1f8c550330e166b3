#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

#include "reports/tables/runs_table.h"
#include "sim/engine/trial.h"
#include "sim/scenario/scenario_file.h"
#include "sim/studies/results/manifest.h"
#include "sim/studies/sweep/design.h"
#include "sim/studies/sweep/settings.h"
#include "sim/studies/sweep/trace_checks.h"

namespace gcsim {

// Every run of a study, checked and numbered from 1: setting by setting, and within one, seed by seed.
struct Plan {
  [[nodiscard]] const Setting& setting_of(std::uint64_t run) const {
    return settings[(run - 1) / scenario.replications];
  }
  [[nodiscard]] std::uint64_t seed_of(std::uint64_t run) const {
    return setting_of(run).scenario->seed + (run - 1) % scenario.replications;
  }
  [[nodiscard]] RunLabel label_of(std::uint64_t run) const;
  [[nodiscard]] Trial trial_of(std::uint64_t run) const;
  [[nodiscard]] bool needs_minimum_heap() const { return std::ranges::any_of(settings, &Setting::awaits_minimum_heap); }

  Scenario scenario;  // Before any axis is applied.
  Manifest manifest;
  std::vector<Setting> settings;
  std::vector<std::string> warnings;
  TraceChecks traces;
};

Plan make_plan(const ScenarioFile& file, const StudyDesign& design = {});

}  // namespace gcsim
