#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "model/runtime/jvm_config.h"
#include "reports/tables/runs_table.h"
#include "sim/scenario/scenario_file.h"
#include "sim/studies/results/manifest.h"

namespace gcsim {

// One point of a sweep.
struct Setting {
  std::shared_ptr<const Scenario> scenario;  // With the values of the axes that are paths.
  std::vector<std::string> options;          // With those of the axes that are flags.
  JvmConfig config;
  std::vector<std::string> axis_values;
  std::size_t baseline = 0;
  std::size_t workload = 0;  // The same in settings that have the same workload.
  std::size_t family = 0;    // The same in settings that differ in nothing but the two weight flags.
};

// Every run of a study, checked and numbered from 1: setting by setting, and within one, seed by seed.
struct Plan {
  [[nodiscard]] const Setting& setting_of(std::uint64_t run) const {
    return settings[(run - 1) / scenario.replications];
  }
  [[nodiscard]] std::uint64_t seed_of(std::uint64_t run) const {
    return setting_of(run).scenario->seed + (run - 1) % scenario.replications;
  }
  [[nodiscard]] RunLabel label_of(std::uint64_t run) const;

  Scenario scenario;  // Before any axis is applied.
  Manifest manifest;
  std::vector<Setting> settings;
  std::vector<std::string> warnings;
  std::map<std::string, std::filesystem::file_time_type> traces_written;
  std::map<std::size_t, TraceInfo> trace_infos;  // By `Setting::workload`.
};

// For `compare`, each setting of the sweep is crossed with the collectors and the weights.
Plan make_plan(ScenarioFile file, StudyKind kind);

// Throws an InputError if the trace has been written to since the plan was made: its digest is of what it held before.
void require_same_trace(const Plan& plan, const WorkloadSource& workload);

// Whether a setting asks for a multiple of a minimum heap that the scenario does not state.
bool needs_minimum_heap(const Plan& plan);
// Sizes those settings' heaps, which takes a search for each workload.
void size_heaps(Plan& plan);

}  // namespace gcsim
