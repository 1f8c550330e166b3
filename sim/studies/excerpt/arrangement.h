#pragma once

// Which runs an excerpt takes from its studies, and the axes, numbers and baselines that they get there.

#include <deque>
#include <span>
#include <string>
#include <vector>

#include "reports/tables/finished_run.h"
#include "sim/studies/excerpt/source_study.h"

namespace gcsim {

// A run is taken if its cell in this column of runs.csv is one of these.
struct RunCondition {
  std::string column;
  std::vector<std::string> values;
};

struct TakenRun {
  const SourceStudy* source;
  RunRow row;
  RunLabel label{};
};

struct Arrangement {
  std::vector<std::string> axes;
  std::vector<TakenRun> runs;  // In the order of their new numbers. There is at least one.
};

// A condition that names no column, or a value that no run has, is an InputError.
Arrangement arrange_runs(const std::deque<SourceStudy>& sources, std::span<const RunCondition> conditions);

}  // namespace gcsim
