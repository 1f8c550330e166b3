#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "model/config/jvm_setup.h"
#include "reports/measures/run_measures.h"
#include "reports/tables/table.h"

namespace gcsim {

// What only a real log leaves open.
struct LogLabel {
  unsigned earliest_jdk = 0;
  std::optional<unsigned> latest_jdk;
  std::optional<unsigned> rules_jdk;  // That after which its `PromotionRules` are named.
  Duration longest_observed{};
};

// Which run of a study this is. All are numbered from 1.
struct RunLabel {
  std::uint64_t run = 1;
  std::uint64_t setting = 1;
  std::uint64_t baseline_setting = 1;
  std::optional<std::uint64_t> seed;
  std::vector<std::string> axis_values;
  std::optional<LogLabel> log;
};

struct FinishedRun {
  const RunLabel& label;
  const JvmSetup& setup;
  const RunMeasures& measures;
};

struct RunsTable {
  explicit RunsTable(std::span<const std::string> axes);

  Table<FinishedRun> table;
};

}  // namespace gcsim
