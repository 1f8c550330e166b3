#include "reports/figures/shown_runs.h"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "model/base/input_error.h"
#include "reports/figures/setting_names.h"
#include "reports/figures/thinning.h"
#include "reports/tables/runs_view.h"
#include "reports/text/readable.h"

namespace gcsim {
namespace {

constexpr std::size_t kMostChosen = 4;
constexpr std::size_t kMostAsked = 8;

// As those of an unfinished study may.
bool has_gaps(const CsvTable& runs) {
  return runs.rows().empty() || runs.rows().back().whole("run") != runs.rows().size();
}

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
      throw InputError(
          fmt::format("there is no run {}; expected {}", number,
                      has_gaps(runs) ? "one that runs.csv has" : fmt::format("1 to {}", runs.rows().size())));
    }
    found.push_back(*run);
  }
  return found;
}

}  // namespace

std::string note_on_runs(std::span<const CsvRow> runs, std::span<const std::string> common_axes) {
  const CsvTable& all = runs.front().table();
  if (all.rows().size() == 1) return "";
  std::vector<std::string> numbers;
  numbers.reserve(runs.size());
  for (const CsvRow& run : runs) numbers.emplace_back(run.text("run"));
  return fmt::format("Run{} {} of {}{}{}{}.", runs.size() == 1 ? "" : "s", readable_list(numbers), all.rows().size(),
                     has_gaps(all) ? " that are done" : "", common_axes.empty() ? "" : ", at ",
                     setting_name(runs.front(), common_axes));
}

std::vector<RunGroup> choose_runs(const StudyInfo& study, const CsvTable& runs, std::span<const std::uint64_t> asked) {
  if (!asked.empty()) return {{asked_runs(runs, asked), naming_columns(study, runs), {}}};
  const std::vector<SettingRuns> settings = settings_in(runs);
  if (settings.empty()) return {};
  if (study.kind != StudyKind::compare) return {{telling_runs(settings), naming_columns(study, runs), {}}};
  std::vector<RunGroup> groups;
  for (const std::vector<SettingRuns>& weights : telling_settings(study, settings)) {
    groups.push_back({telling_runs(weights), {"collector", std::string(kWeightAxis)}, context_axes(study)});
  }
  return groups;
}

}  // namespace gcsim
