#include "reports/tables/settings.h"

#include <algorithm>
#include <cmath>
#include <map>

#include <absl/strings/str_replace.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

namespace gcsim {

std::string readable_value(const RunRow& run, std::string_view axis) {
  const std::string_view cell = run.axis(axis);
  if (cell.empty() || cell == "[]") return "(none)";
  if (cell.starts_with("['-") && cell.ends_with("']"))
    return absl::StrReplaceAll(std::string(cell.substr(2, cell.size() - 4)), {{"';'", " "}});
  const bool is_guarded = cell.starts_with('\'') && cell.find_first_of("=+-@") == 1;
  return std::string(cell.substr(is_guarded ? 1 : 0));
}

std::string describe_setting(const RunRow& run, std::span<const std::string> axes) {
  std::vector<std::string> parts;
  for (const std::string& axis : axes) parts.push_back(fmt::format("{}={}", axis, readable_value(run, axis)));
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

Estimate paired_difference(const SettingRuns& setting, const SettingRuns& baseline, const AnyMeasure& measure,
                           const StudyInfo& study) {
  const std::vector<const RunRow*> partners = partners_of(setting, baseline, study);
  std::vector<double> differences;
  for (std::size_t i = 0; i < partners.size(); ++i) {
    if (partners[i] == nullptr || !partners[i]->completed() || !setting.runs[i].completed()) continue;
    const std::optional<double> own = setting.runs[i].number(measure);
    const std::optional<double> other = partners[i]->number(measure);
    if (own && other) differences.push_back(*own - *other);
  }
  return estimate_mean(differences);
}

bool differs_clearly(const SettingRuns& setting, const SettingRuns& baseline, const AnyMeasure& measure,
                     const StudyInfo& study) {
  // A third of the error by which the costs may rank two settings wrongly.
  constexpr double kLeastShareOfTime = CostSourceEntry{}.ranking_error / 3;
  const Estimate difference = paired_difference(setting, baseline, measure, study);
  const double mean = difference.mean.value_or(0);
  if (difference.low.value_or(mean) <= 0 && difference.high.value_or(mean) >= 0) return false;
  return !std::holds_alternative<Duration>(measure.zero) ||
         std::abs(mean) >= kLeastShareOfTime * baseline.mean(measure).value_or(0);
}

std::vector<std::string> naming_axes(const StudyInfo& study, RunRows runs) {
  if (study.kind == StudyKind::log && runs.size() > 1) return {run_axis(), collector_axis()};
  return study.axes;
}

}  // namespace gcsim
