#pragma once

// A study of several workloads, in which each run is paired with its baseline's on the same workload, heap and seed.

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "reports/study/study_info.h"
#include "reports/tables/settings.h"

namespace gcsim {

// None unless the study has an axis that names its workloads.
std::optional<std::string> workload_axis_of(const StudyInfo& study);

// An axis on which each setting is compared with the default value, if the study has that.
struct AxisDefault {
  std::string axis;
  bool (*holds_for)(const RunRow& run);
  std::string (*option_of)(const RunRow& run);  // The JVM option that the run's value stands for.
};

struct RunPair {
  RunRow run;
  RunRow baseline;
};

// One workload in one heap.
struct SuiteCase {
  std::string workload;
  std::string heap_factor;     // Empty unless that is an axis.
  std::vector<RunPair> pairs;  // One for each replication.

  // "h2 at heap factor 1.5"
  [[nodiscard]] std::string name() const;
};

// One combination of the compared axes' values.
struct SuiteSetting {
  RunRow first;
  std::size_t baseline = 0;  // An index among the suite's settings.
  bool is_default = false;
  std::string option{};  // For its value on the axis that has a default, if there is one.
  std::vector<SuiteCase> cases{};

  // Of its own runs, or of its baseline's.
  [[nodiscard]] std::size_t out_of_memory(RunRow RunPair::*side = &RunPair::run) const;
  // Runs that ran out of memory although their baseline's did not.
  [[nodiscard]] std::size_t lost_runs() const;
};

// The settings that have one baseline.
struct SuiteGroup {
  const SuiteSetting* baseline;
  std::vector<const SuiteSetting*> others;  // At least one.
  std::vector<std::string> common_axes;
  std::vector<std::string> varied_axes;

  // "weight 90", "weight 10, the default"
  [[nodiscard]] std::string name_of(const SuiteSetting& setting) const;
  // The same, but as a JVM option if the group varies nothing else.
  [[nodiscard]] std::string option_of(const SuiteSetting& setting) const;
};

// It is valid for as long as the runs are.
struct Suite {
  // The study has a workload axis.
  Suite(const StudyInfo& study, RunRows runs, const std::optional<AxisDefault>& by_default);

  [[nodiscard]] std::vector<SuiteGroup> groups() const;

  // All but the workload, the heap factor, and any whose value goes with the workload.
  std::vector<std::string> axes;
  std::vector<std::string> workloads;
  std::vector<std::string> heap_factors;
  std::vector<SuiteSetting> settings;
};

}  // namespace gcsim
