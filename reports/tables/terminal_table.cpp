#include "reports/tables/terminal_table.h"

#include <algorithm>
#include <array>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "reports/tables/runs_view.h"
#include "reports/text/readable.h"

namespace gcsim {
namespace {

constexpr std::size_t kMostLines = 40;

struct Shown {
  std::string_view heading;
  std::string_view column;
  std::string (*format)(double);
  bool only_if_any = false;
};

constexpr std::array kShown{
    Shown{"young", "young_collections", readable_number},
    Shown{"full", "full_collections", readable_number},
    Shown{"failed", "promotion_failures", readable_number, true},
    Shown{"cycles", "cms_cycles", readable_number, true},
    Shown{"promoted", "promoted_bytes", readable_size},
    Shown{"paused", "pause_total_ns", readable_time},
    Shown{"throughput", "throughput_percent", [](double percent) { return fmt::format("{:.1f}%", percent); }},
};

std::string remarks(const SettingRuns& setting) {
  const auto share = [&](std::size_t count) {
    return setting.runs.size() == 1 ? "" : fmt::format(" ({} of {})", count, setting.runs.size());
  };
  std::vector<std::string> remarks;
  if (setting.locked_in() > 0) remarks.push_back("locked in" + share(setting.locked_in()));
  if (setting.out_of_memory() > 0) remarks.push_back("out of memory" + share(setting.out_of_memory()));
  return fmt::to_string(fmt::join(remarks, ", "));
}

std::string what_means_cover(std::span<const SettingRuns> settings) {
  const auto size_of = [](const SettingRuns& setting) { return setting.runs.size(); };
  const auto [fewest, most] = std::ranges::minmax(settings, {}, size_of);
  return fmt::format(
      "Means of {}{} runs each{}.\n", size_of(fewest) < size_of(most) ? "up to " : "", size_of(most),
      std::ranges::any_of(settings, &SettingRuns::out_of_memory) ? ", without those that ran out of memory" : "");
}

}  // namespace

std::string terminal_table(const StudyInfo& study, const CsvTable& runs) {
  const std::vector<SettingRuns> settings = settings_in(runs);
  std::vector<std::string> labels = naming_columns(study, runs);
  if (std::ranges::count(labels, "collector") == 0) labels.insert(labels.begin(), "collector");
  std::vector<Shown> shown(kShown.begin(), kShown.end());
  std::erase_if(shown, [&](const Shown& each) {
    return each.only_if_any &&
           std::ranges::none_of(runs.rows(), [&](const CsvRow& r) { return r.whole(each.column) > 0; });
  });

  std::vector<std::vector<std::string>> lines{labels};
  for (const Shown& each : shown) lines.back().emplace_back(each.heading);
  for (const SettingRuns& setting : std::span(settings).first(std::min(settings.size(), kMostLines))) {
    std::vector<std::string>& cells = lines.emplace_back();
    for (const std::string& label : labels) cells.emplace_back(setting.first().text_or(label, "-"));
    for (const Shown& each : shown) {
      const std::optional<double> value = setting.shown(each.column).mean;
      cells.push_back(value ? each.format(*value) : "-");
    }
    cells.push_back(remarks(setting));
  }
  std::string text = aligned(lines, labels.size());
  if (settings.size() > kMostLines)
    text += fmt::format("... and {} more in summary.csv\n", settings.size() - kMostLines);
  if (runs.rows().size() > settings.size()) text += what_means_cover(settings);
  return text;
}

}  // namespace gcsim
