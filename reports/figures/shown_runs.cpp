#include "reports/figures/shown_runs.h"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "model/input_error.h"
#include "reports/figures/setting_names.h"
#include "reports/figures/thinning.h"
#include "reports/readable.h"
#include "reports/tables/runs_view.h"

namespace gcsim {
namespace {

constexpr std::size_t kMostChosen = 4;
constexpr std::size_t kMostAsked = 8;

// A replication that locked in shows what the mean hides.
CsvRow telling_run(const SettingRuns& setting) {
  return std::ranges::max(setting.runs, {}, [](const CsvRow& run) { return run.whole("locked_in"); });
}

// The first setting, those that paused least and most, and one that locked in; then others, evenly spread.
std::vector<CsvRow> telling_runs(std::span<const SettingRuns> settings) {
  std::set<const SettingRuns*> chosen{settings.data()};
  std::vector<const SettingRuns*> finished;
  const auto paused = [](const SettingRuns* setting) { return setting->mean("pause_total_ns"); };
  for (const SettingRuns& setting : settings) {
    if (paused(&setting)) finished.push_back(&setting);
  }
  if (!finished.empty())
    chosen.insert({std::ranges::min(finished, {}, paused), std::ranges::max(finished, {}, paused)});
  if (std::ranges::none_of(chosen, &SettingRuns::locked_in)) {
    chosen.insert(&*std::ranges::max_element(settings, {}, &SettingRuns::locked_in));
  }
  for (const std::size_t index : spread_indices(settings.size(), kMostChosen)) {
    if (chosen.size() < kMostChosen) chosen.insert(&settings[index]);
  }
  std::vector<CsvRow> runs;
  runs.reserve(chosen.size());
  for (const SettingRuns* setting : chosen) runs.push_back(telling_run(*setting));
  return runs;
}

std::vector<CsvRow> asked_runs(const CsvTable& runs, std::span<const std::uint64_t> asked) {
  if (asked.size() > kMostAsked) {
    throw InputError(fmt::format("a figure has room for {} runs, not {}", kMostAsked, asked.size()));
  }
  std::vector<CsvRow> found;
  for (const std::uint64_t number : asked) {
    const auto run = std::ranges::find(runs.rows(), number, [](const CsvRow& row) { return row.whole("run"); });
    if (run == runs.rows().end()) {
      throw InputError(fmt::format("there is no run {}; expected 1 to {}", number, runs.rows().size()));
    }
    found.push_back(*run);
  }
  return found;
}

RunGroup group_of(std::vector<CsvRow> runs, std::vector<std::string> axes, std::span<const std::string> common_axes,
                  std::size_t run_count) {
  std::vector<std::string> numbers;
  numbers.reserve(runs.size());
  for (const CsvRow& run : runs) numbers.emplace_back(run.text("run"));
  std::string note;
  if (run_count > 1) {
    note = fmt::format("Run{} {} of {}{}{}.", runs.size() == 1 ? "" : "s", readable_list(numbers), run_count,
                       common_axes.empty() ? "" : ", at ", setting_name(runs.front(), common_axes));
  }
  return {std::move(runs), std::move(axes), std::move(note)};
}

}  // namespace

std::vector<RunGroup> choose_runs(const StudyInfo& study, const CsvTable& runs, std::span<const std::uint64_t> asked) {
  const std::size_t count = runs.rows().size();
  if (!asked.empty()) return {group_of(asked_runs(runs, asked), study.axes, {}, count)};
  const std::vector<SettingRuns> settings = settings_in(runs);
  if (settings.empty()) return {};
  if (study.kind != StudyKind::compare) return {group_of(telling_runs(settings), study.axes, {}, count)};
  std::vector<RunGroup> groups;
  for (const std::vector<SettingRuns>& weights : telling_settings(study, settings)) {
    groups.push_back(
        group_of(telling_runs(weights), {"collector", std::string(kWeightAxis)}, context_axes(study), count));
  }
  return groups;
}

}  // namespace gcsim
