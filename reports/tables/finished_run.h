#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "model/config/jvm_setup.h"
#include "reports/measures/run_measures.h"
#include "reports/measures/values.h"
#include "reports/tables/thread_groups.h"

namespace gcsim {

// What only a real log leaves open.
struct LogLabel {
  unsigned earliest_jdk = 0;
  std::optional<unsigned> latest_jdk;
  std::optional<unsigned> rules_jdk;  // The name of its `PromotionRules`.
  Duration longest_observed{};

  [[nodiscard]] std::optional<unsigned> only_jdk() const { return only_if(latest_jdk == earliest_jdk, earliest_jdk); }
};

// Which run of a study this is. All are numbered from 1.
struct RunLabel {
  std::uint64_t run = 1;
  std::uint64_t setting = 1;
  std::uint64_t baseline_setting = 1;
  std::optional<std::uint64_t> seed;
  std::vector<std::string> axis_values;
  std::optional<LogLabel> log;
  std::vector<NamedThreads> named_threads{};
};

// What a row of runs.csv is written from.
struct FinishedRun {
  const RunLabel& label;
  const JvmSetup& setup;
  const RunMeasures& measures;

  // The log's label, or the same facts of a simulation.
  [[nodiscard]] LogLabel source() const;
  [[nodiscard]] Bytes max_heap() const;
  [[nodiscard]] std::optional<unsigned> promotion_weight() const;
  [[nodiscard]] std::string layout() const;
  [[nodiscard]] std::string estimator() const;
};

}  // namespace gcsim
