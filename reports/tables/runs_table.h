#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "model/config/jvm_setup.h"
#include "reports/measures/pauses.h"
#include "reports/measures/run_totals.h"
#include "reports/tables/table.h"

namespace gcsim {

// What only a real log leaves open.
struct LogLabel {
  unsigned earliest_jdk = 0;
  std::optional<unsigned> latest_jdk;
  std::optional<unsigned> rules_jdk;  // The name of a row of kJdkRules.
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
  FinishedRun(const RunLabel& run_label, const JvmSetup& jvm_setup, const RunRecord& run_record,
              const RunTotals& run_totals);

  const RunLabel& label;
  const JvmSetup& setup;
  const RunRecord& record;
  const RunTotals& totals;
  Utilization utilization;
  std::array<std::vector<Duration>, 4> sorted_pauses;  // By PauseKind.
};

struct RunsTable {
  explicit RunsTable(std::span<const std::string> axes);

  Table<FinishedRun> table;
  std::vector<std::string> measures;  // The columns that summary.csv sums up.
};

}  // namespace gcsim
