#include "reports/figures/shown_runs.h"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "model/base/input_error.h"
#include "reports/figures/thinning.h"
#include "reports/tables/setting_names.h"
#include "reports/tables/settings.h"
#include "reports/text/readable.h"

namespace gcsim {
namespace {

constexpr std::size_t kMostChosen = 4;
constexpr std::size_t kMostAsked = 8;

// As those of an unfinished study may.
bool has_gaps(RunRows runs) { return runs.empty() || runs.back().run() != runs.size(); }

// A replication that locked in shows what the mean hides.
RunRow replication_to_show(const SettingRuns& setting) {
  return std::ranges::max(setting.runs, {}, &RunRow::locked_in);
}

}  // namespace

std::vector<RunRow> runs_to_show(std::span<const SettingRuns> settings) {
  std::set<const SettingRuns*> chosen{settings.data()};
  std::vector<const SettingRuns*> finished;
  const auto paused = [](const SettingRuns* setting) { return setting->mean(kMeasures.pause_total); };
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
  std::vector<RunRow> runs;
  runs.reserve(chosen.size());
  for (const SettingRuns* setting : chosen) runs.push_back(replication_to_show(*setting));
  return runs;
}

std::vector<RunRow> asked_runs(RunRows runs, std::span<const std::uint64_t> asked) {
  if (asked.size() > kMostAsked) {
    throw InputError(fmt::format("a figure has room for {} runs, not {}", kMostAsked, asked.size()));
  }
  std::vector<RunRow> found;
  for (const std::uint64_t number : asked) {
    const auto run = std::ranges::find(runs, number, &RunRow::run);
    if (run == runs.end()) {
      throw InputError(fmt::format("there is no run {}; expected {}", number,
                                   has_gaps(runs) ? "one that runs.csv has" : fmt::format("1 to {}", runs.size())));
    }
    found.push_back(*run);
  }
  return found;
}

std::string note_on_runs(RunRows runs, RunRows all, std::span<const std::string> common_axes) {
  if (all.size() == 1) return "";
  std::vector<std::string> numbers;
  numbers.reserve(runs.size());
  for (const RunRow& run : runs) numbers.push_back(std::to_string(run.run()));
  return fmt::format("Run{} {} of {}{}{}{}.{}", runs.size() == 1 ? "" : "s", readable_list(numbers), all.size(),
                     has_gaps(all) ? " that are done" : "", common_axes.empty() ? "" : ", at ",
                     setting_name(runs.front(), common_axes),
                     settings_in(all).size() < all.size() ? " Each panel shows one seed, not a mean." : "");
}

}  // namespace gcsim
