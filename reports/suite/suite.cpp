#include "reports/suite/suite.h"

#include <algorithm>
#include <map>
#include <string_view>

#include "reports/tables/setting_names.h"

namespace gcsim {
namespace {

constexpr std::string_view kHeapFactorAxis = "heap_factor";

std::vector<std::string> values_on(std::span<const SettingRuns> settings, const std::string& axis) {
  std::vector<std::string> values;
  for (const std::vector<SettingRuns>& group : group_by(settings, {&axis, 1}))
    values.emplace_back(group.front().first().axis(axis));
  return values;
}

// As a minimum heap does that is paired with the workload.
bool goes_with(std::span<const SettingRuns> settings, const std::string& axis, const std::string& workload_axis) {
  return values_on(settings, axis).size() > 1 &&
         group_by(settings, std::vector{workload_axis, axis}).size() == values_on(settings, workload_axis).size();
}

// The sweep's own baselines, which may be of another workload, say at which values of the compared axes to look.
void find_baselines(std::span<SuiteSetting> settings, std::span<const std::vector<SettingRuns>> parts) {
  std::map<std::uint64_t, std::size_t> places;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    for (const SettingRuns& part : parts[i]) places[part.first().get(kRuns.setting)] = i;
  }
  for (std::size_t i = 0; i < settings.size(); ++i)
    settings[i].baseline = places.try_emplace(settings[i].first.get(kRuns.baseline_setting), i).first->second;
}

void prefer_defaults(std::span<SuiteSetting> settings, std::vector<std::string> axes, const AxisDefault& by_default) {
  std::erase(axes, by_default.axis);
  const auto line_of = [&](const SuiteSetting& setting) { return describe_setting(setting.first, axes); };
  std::map<std::string, std::size_t> defaults;
  for (std::size_t i = 0; i < settings.size(); ++i) {
    settings[i].is_default = by_default.holds_for(settings[i].first);
    settings[i].option = by_default.option_of(settings[i].first);
    if (settings[i].is_default) defaults.try_emplace(line_of(settings[i]), i);
  }
  for (SuiteSetting& setting : settings) {
    const auto found = defaults.find(line_of(settings[setting.baseline]));
    if (found != defaults.end()) setting.baseline = found->second;
  }
}

// `case_axes` are the workload's, and then the heap factor if that is one.
std::vector<SuiteCase> cases_of(std::span<const SettingRuns> own, std::span<const SettingRuns> baselines,
                                std::span<const std::string> case_axes, const StudyInfo& study) {
  std::map<std::string, SettingRuns> baseline_at;
  for (const SettingRuns& baseline : baselines) baseline_at[baseline.describe(case_axes)] = baseline;
  std::vector<SuiteCase> cases;
  for (const SettingRuns& setting : own) {
    SuiteCase& each = cases.emplace_back();
    each.workload = setting.first().axis(case_axes.front());
    if (case_axes.size() > 1) each.heap_factor = setting.first().axis(case_axes.back());
    const std::vector<const RunRow*> partners = partners_of(setting, baseline_at[setting.describe(case_axes)], study);
    for (std::size_t i = 0; i < partners.size(); ++i) {
      if (partners[i] != nullptr) each.pairs.push_back({setting.runs[i], *partners[i]});
    }
  }
  return cases;
}

template <class Condition>
std::size_t count_pairs(const SuiteSetting& setting, Condition holds) {
  std::size_t count = 0;
  for (const SuiteCase& each : setting.cases) count += std::ranges::count_if(each.pairs, holds);
  return count;
}

}  // namespace

std::optional<std::string> workload_axis_of(const StudyInfo& study) {
  const auto found = std::ranges::find_if(
      study.axes, [](const std::string& axis) { return axis == kWorkloadAxis || axis == "workload.trace"; });
  return found == study.axes.end() ? std::nullopt : std::optional{*found};
}

std::string SuiteCase::name() const {
  return heap_factor.empty() ? workload : workload + " at heap factor " + heap_factor;
}

std::size_t SuiteSetting::out_of_memory(RunRow RunPair::*side) const {
  return count_pairs(*this, [&](const RunPair& pair) { return !(pair.*side).completed(); });
}

std::size_t SuiteSetting::lost_runs() const {
  return count_pairs(*this, [](const RunPair& pair) { return pair.baseline.completed() && !pair.run.completed(); });
}

std::string SuiteGroup::name_of(const SuiteSetting& setting) const {
  std::string name = setting_name(setting.first, varied_axes);
  if (&setting != baseline || !setting.is_default || varied_axes.size() > 1) return name;
  return name == "default" ? "the default" : name + ", the default";
}

std::string SuiteGroup::option_of(const SuiteSetting& setting) const {
  const auto has_other_option = [&](const SuiteSetting* other) { return other->option != baseline->option; };
  if (varied_axes.size() != 1 || varied_axes.front() == collector_axis() ||
      std::ranges::none_of(others, has_other_option))
    return name_of(setting);
  return setting.option + (setting.is_default ? ", the default" : "");
}

Suite::Suite(const StudyInfo& study, RunRows runs, const std::optional<AxisDefault>& by_default) {
  const std::vector<SettingRuns> all = settings_in(runs);
  std::vector<std::string> case_axes{workload_axis_of(study).value()};
  workloads = values_on(all, case_axes.front());
  for (const std::string& axis : study.axes) {
    if (axis == kHeapFactorAxis) {
      heap_factors = values_on(all, case_axes.emplace_back(axis));
    } else if (axis != case_axes.front() && !goes_with(all, axis, case_axes.front())) {
      axes.push_back(axis);
    }
  }
  const std::vector<std::vector<SettingRuns>> parts = group_by(all, axes);
  for (const std::vector<SettingRuns>& part : parts) settings.push_back({part.front().first()});
  find_baselines(settings, parts);
  if (by_default) prefer_defaults(settings, axes, *by_default);
  for (std::size_t i = 0; i < parts.size(); ++i)
    settings[i].cases = cases_of(parts[i], parts[settings[i].baseline], case_axes, study);
}

std::vector<SuiteGroup> Suite::groups() const {
  std::map<std::size_t, std::vector<const SuiteSetting*>> others_of;
  for (const SuiteSetting& setting : settings) {
    if (&setting != &settings[setting.baseline]) others_of[setting.baseline].push_back(&setting);
  }
  std::vector<SuiteGroup> found;
  for (const auto& [baseline, others] : others_of) {
    SuiteGroup& group = found.emplace_back(SuiteGroup{&settings[baseline], others, {}, {}});
    for (const std::string& axis : axes) {
      const auto agrees = [&](const SuiteSetting* other) {
        return other->first.axis(axis) == group.baseline->first.axis(axis);
      };
      (std::ranges::all_of(others, agrees) ? group.common_axes : group.varied_axes).push_back(axis);
    }
  }
  return found;
}

}  // namespace gcsim
