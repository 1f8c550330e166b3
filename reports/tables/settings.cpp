#include "reports/tables/settings.h"

#include <algorithm>
#include <map>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace gcsim {

std::string describe_setting(const RunRow& run, std::span<const std::string> axes) {
  std::vector<std::string> parts;
  for (const std::string& axis : axes) parts.push_back(fmt::format("{}={}", axis, run.axis(axis)));
  return fmt::to_string(fmt::join(parts, ", "));
}

Estimate SettingRuns::estimate(const AnyMeasure& measure) const {
  std::vector<double> values;
  for (const RunRow& run : runs) {
    if (const auto value = run.number(measure); value && run.completed()) values.push_back(*value);
  }
  return estimate_mean(values);
}

Estimate SettingRuns::shown(const AnyMeasure& measure) const {
  return runs.size() == 1 ? Estimate{.mean = first().number(measure)} : estimate(measure);
}

std::size_t SettingRuns::locked_in() const { return std::ranges::count_if(runs, &RunRow::locked_in); }

std::size_t SettingRuns::out_of_memory() const { return runs.size() - std::ranges::count_if(runs, &RunRow::completed); }

std::vector<SettingRuns> settings_in(RunRows runs) {
  std::vector<SettingRuns> settings;
  for (const RunRows replications : split_where_changes(runs, kRuns.setting)) settings.push_back({replications});
  return settings;
}

std::vector<std::vector<SettingRuns>> group_by(std::span<const SettingRuns> settings,
                                               std::span<const std::string> axes) {
  std::map<std::string, std::size_t> places;
  std::vector<std::vector<SettingRuns>> groups;
  for (const SettingRuns& setting : settings) {
    const auto [place, is_new] = places.emplace(setting.describe(axes), groups.size());
    (is_new ? groups.emplace_back() : groups[place->second]).push_back(setting);
  }
  return groups;
}

std::vector<const RunRow*> partners_of(const SettingRuns& setting, const SettingRuns& baseline,
                                       const StudyInfo& study) {
  const bool seed_is_axis = std::ranges::count(study.axes, kRuns.name_of(kRuns.seed)) > 0;
  const auto key = [&](const SettingRuns& own, const RunRow& run) {
    const bool by_place = seed_is_axis || !run.has(kRuns.seed);
    return by_place ? static_cast<std::uint64_t>(&run - own.runs.data()) : run.get(kRuns.seed);
  };
  std::map<std::uint64_t, const RunRow*> by_key;
  for (const RunRow& run : baseline.runs) by_key[key(baseline, run)] = &run;
  std::vector<const RunRow*> partners;
  for (const RunRow& run : setting.runs) partners.push_back(by_key[key(setting, run)]);
  return partners;
}

std::vector<std::string> naming_axes(const StudyInfo& study, RunRows runs) {
  if (study.kind == StudyKind::log && runs.size() > 1) return {run_axis(), collector_axis()};
  return study.axes;
}

}  // namespace gcsim
