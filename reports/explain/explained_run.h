#pragma once

// One run as its tables show it. A real log leaves cells empty, and the tables of an earlier release lack columns.

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "model/config/jvm_setup.h"
#include "model/events/reason.h"
#include "model/jvm/hotspot_collectors.h"
#include "reports/explain/advised_flags.h"
#include "reports/study/study_info.h"
#include "reports/tables/csv.h"

namespace gcsim {

// The run's rows of each table. There are none of one that the study did not keep.
struct RunRows {
  std::span<const CsvRow> collections;
  std::span<const CsvRow> pauses;
  std::span<const CsvRow> cycles;
};

struct ExplainedRun : RunRows {
  // `run` is a row of runs.csv.
  ExplainedRun(const StudyInfo& study, const CsvRow& run, RunRows rows);

  [[nodiscard]] bool is_cms() const { return collector == kCms; }
  [[nodiscard]] double young_limit() const { return heap_limit - old_limit; }
  // Sentences for `fit_for`. None if only damaged entries lack the generations' sizes.
  [[nodiscard]] std::vector<std::string> how_to_log_sizes() const;

  CsvRow row;
  std::string name;  // "run 3 (collector=cms, Xmx=64m)"
  CollectorKind collector;
  bool is_log;
  JdkSpan jdks;  // All that it can have run on.
  double old_limit;
  double heap_limit;
  bool heap_limit_is_stated;  // Otherwise it is the least that fits a log.
};

// 0 if the cell is empty, or the table lacks the column.
double cell(const CsvRow& row, std::string_view column);

bool is_full(const CsvRow& collection);
double young_before(const CsvRow& collection);
double young_after(const CsvRow& collection);

// By name. A real log does not tell them all.
using Operands = std::map<std::string, std::uint64_t, std::less<>>;

// Of a collection or a cycle.
Rule rule_of(const CsvRow& row);
Operands operands_of(const CsvRow& row);

}  // namespace gcsim
