#pragma once

// runs.csv, read back. Summaries, findings and figures are made from the tables alone, so that a results folder needs
// neither its traces nor its scenario to be reported on again.

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "model/config/jdks/jdks.h"
#include "model/config/jvm_setup.h"
#include "reports/measures/intervals.h"
#include "reports/study/study_info.h"
#include "reports/tables/csv.h"

namespace gcsim {

CollectorKind collector_of(const CsvRow& run);
bool completed(const CsvRow& run);
// Whether so many bytes leave next to no room in the run's old generation, at its limit.
bool fills_old_generation(const CsvRow& run, double bytes);
// Those that its promotion average follows.
const PromotionRules& rules_of(const CsvRow& run);
// With its parameters. Also of a row of averages.csv or open_loop.csv.
std::string_view estimator_in(const CsvRow& run);
// Of a row of those two tables: "weight 10" for HotSpot's estimator, and for another its name too.
std::string average_name(const CsvRow& row);
// The default flags but for these, with the weight under both its names.
Flags weight_and_padding_of(const CsvRow& run);

// The rows, cut wherever one of these columns changes.
std::vector<std::span<const CsvRow>> stretches(std::span<const CsvRow> rows,
                                               std::initializer_list<std::string_view> columns);

// The replications of one setting, in order.
struct SettingRuns {
  std::span<const CsvRow> runs;

  [[nodiscard]] const CsvRow& first() const { return runs.front(); }
  // Over the runs that completed.
  [[nodiscard]] std::optional<double> mean(std::string_view column) const;
  [[nodiscard]] Estimate estimate(std::string_view column) const;
  // For people: a lone run's figures are worth seeing even if it ran out of memory.
  [[nodiscard]] Estimate shown(std::string_view column) const;
  [[nodiscard]] std::size_t locked_in() const;
  [[nodiscard]] std::size_t out_of_memory() const;
  // "Xmx=64m, NewRatio=2"
  [[nodiscard]] std::string describe(std::span<const std::string> axes) const;
};

std::vector<SettingRuns> settings_in(const CsvTable& runs);

// Those that agree on these axes, in the order in which each group first appears.
std::vector<std::vector<SettingRuns>> group_by(std::span<const SettingRuns> settings,
                                               std::span<const std::string> axes);

// The columns by which people tell the settings apart: the axes, or the run where each is a log's.
std::vector<std::string> naming_columns(const StudyInfo& study, const CsvTable& runs);

// The axes of a comparison other than `collector` and `weight`.
std::vector<std::string> context_axes(const StudyInfo& study);

// The settings of a comparison that differ in their weight alone, for each collector. If the scenario sweeps more, they
// are those of the values at which the weight changes the number of full collections most.
std::vector<std::vector<SettingRuns>> telling_settings(const StudyInfo& study, std::span<const SettingRuns> settings);

}  // namespace gcsim
