#pragma once

// A study's runs, by their settings.

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "reports/measures/intervals.h"
#include "reports/study/study_info.h"
#include "reports/tables/stored_runs.h"

namespace gcsim {

// The run's value on an axis, without what makes its cell safe in a spreadsheet. A list of options is as `java` takes
// it.
std::string readable_value(const RunRow& run, std::string_view axis);

// "Xmx=64m, NewRatio=2"
std::string describe_setting(const RunRow& run, std::span<const std::string> axes);

// The replications of one setting, in order.
struct SettingRuns {
  RunRows runs;

  [[nodiscard]] const RunRow& first() const { return runs.front(); }
  // Of a measure or another column, over the runs that completed.
  template <class Handle>
  [[nodiscard]] std::optional<double> mean(const Handle& column) const {
    double sum = 0;
    double count = 0;
    for (const RunRow& run : runs) {
      if (const auto value = run.number(column); value && run.completed()) {
        sum += *value;
        ++count;
      }
    }
    return count > 0 ? std::optional{sum / count} : std::nullopt;
  }
  [[nodiscard]] Estimate estimate(const AnyMeasure& measure) const;
  // For people: a lone run's figures are worth seeing even if it ran out of memory.
  [[nodiscard]] Estimate shown(const AnyMeasure& measure) const;
  [[nodiscard]] std::size_t locked_in() const;
  [[nodiscard]] std::size_t out_of_memory() const;
  [[nodiscard]] std::string describe(std::span<const std::string> axes) const {
    return describe_setting(first(), axes);
  }
};

std::vector<SettingRuns> settings_in(RunRows runs);

// Those that agree on these axes, in the order in which each group first appears.
std::vector<std::vector<SettingRuns>> group_by(std::span<const SettingRuns> settings,
                                               std::span<const std::string> axes);

// For each run of the setting, the baseline's run with the same seed, or null: an unfinished study may lack it. Where
// the seed is an axis, settings differ in it, and the nth runs make a pair.
std::vector<const RunRow*> partners_of(const SettingRuns& setting, const SettingRuns& baseline, const StudyInfo& study);

// The setting's value less the baseline's, over the pairs in which both runs completed.
Estimate paired_difference(const SettingRuns& setting, const SettingRuns& baseline, const AnyMeasure& measure,
                           const StudyInfo& study);

// Whether that difference is more than chance and, of a time, more than the costs' error. One pair has no interval, and
// is taken as it is.
bool differs_clearly(const SettingRuns& setting, const SettingRuns& baseline, const AnyMeasure& measure,
                     const StudyInfo& study);

inline constexpr std::string_view kWorkloadAxis = "workload";
// These columns can name a setting, as an axis does.
inline const std::string& collector_axis() { return kRuns.name_of(kRuns.collector); }
inline const std::string& jdk_axis() { return kRuns.name_of(kRuns.jdk); }
inline const std::string& run_axis() { return kRuns.name_of(kRuns.run); }

// The columns by which people tell the settings apart: the axes, or the run where each is a log's.
std::vector<std::string> naming_axes(const StudyInfo& study, RunRows runs);

}  // namespace gcsim
