#include "reports/tables/terminal_table.h"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "reports/tables/jdk_cases.h"
#include "reports/tables/table_names.h"
#include "reports/text/readable.h"

namespace gcsim {
namespace {

struct TerminalColumn {
  std::string_view heading;
  const AnyMeasure* measure;
  std::string (*format)(double);
  bool only_if_any = false;
};

std::vector<TerminalColumn> terminal_columns() {
  return {
      {"young", &kMeasures.young_collections.any(), readable_number},
      {"mixed", &kMeasures.mixed_collections.any(), readable_number, true},
      {"full", &kMeasures.full_collections.any(), readable_number},
      {"failed", &kMeasures.promotion_failures.any(), readable_number, true},
      {"evac. failed", &kMeasures.evacuation_failures.any(), readable_number, true},
      {"cycles", &kMeasures.cycles.any(), readable_number, true},
      {"promoted", &kMeasures.promoted.any(), readable_size},
      {"paused", &kMeasures.pause_total.any(), readable_time},
      {"throughput", &kMeasures.throughput.any(), [](double percent) { return fmt::format("{:.1f}%", percent); }},
      {"longest pause", &kMeasures.pause_max.any(), readable_time},
  };
}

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

std::vector<std::string> label_cells(const SettingRuns& setting, std::span<const std::string> labels) {
  std::vector<std::string> cells;
  for (const std::string& label : labels) {
    cells.push_back(setting.first().axis(label).empty() ? "-" : readable_value(setting.first(), label));
  }
  return cells;
}

std::string full_collections_by_jdk(std::span<const JdkCase> cases, std::vector<std::string> labels) {
  std::erase(labels, jdk_axis());
  const JdksSideBySide table(cases);
  std::vector<std::vector<std::string>> lines{labels};
  for (const std::string& jdk : table.jdks) lines.back().push_back("JDK " + jdk);
  for (std::size_t row = 0; row < std::min(cases.size(), kMostLines); ++row) {
    std::vector<std::string>& cells = lines.emplace_back(label_cells(cases[row].front(), labels));
    for (const std::vector<const SettingRuns*>& column : table.columns) {
      const auto count = column[row] != nullptr ? column[row]->shown(kMeasures.full_collections).mean : std::nullopt;
      cells.push_back(count ? readable_number(*count) : "-");
    }
    std::vector<std::string> remarks;
    if (!table.locked_in_on[row].empty()) remarks.push_back("locked in on " + table.locked_in_on[row]);
    if (!table.out_of_memory_on[row].empty()) remarks.push_back("out of memory on " + table.out_of_memory_on[row]);
    cells.push_back(fmt::to_string(fmt::join(remarks, "; ")));
  }
  return "Full collections by JDK:\n" + aligned(lines, labels.size()) + note_on_more_lines(cases.size(), kSummaryFile);
}

}  // namespace

std::string note_on_more_lines(std::size_t lines, std::string_view file) {
  return lines > kMostLines ? fmt::format("... and {} more in {}\n", lines - kMostLines, file) : "";
}

std::string terminal_table(const StudyInfo& study, RunRows runs) {
  const std::vector<SettingRuns> settings = settings_in(runs);
  std::vector<std::string> labels = naming_axes(study, runs);
  if (std::ranges::count(labels, collector_axis()) == 0) labels.insert(labels.begin(), collector_axis());
  std::vector<TerminalColumn> shown = terminal_columns();
  std::erase_if(shown, [&](const TerminalColumn& each) {
    return each.only_if_any &&
           std::ranges::none_of(runs, [&](const RunRow& run) { return run.number(*each.measure) > 0; });
  });

  std::vector<std::vector<std::string>> lines{labels};
  for (const TerminalColumn& each : shown) lines.back().emplace_back(each.heading);
  for (const SettingRuns& setting : std::span(settings).first(std::min(settings.size(), kMostLines))) {
    std::vector<std::string>& cells = lines.emplace_back(label_cells(setting, labels));
    for (const TerminalColumn& each : shown) {
      const std::optional<double> value = setting.shown(*each.measure).mean;
      cells.push_back(value ? each.format(*value) : "-");
    }
    cells.push_back(remarks(setting));
  }
  std::string text = aligned(lines, labels.size()) + note_on_more_lines(settings.size(), kSummaryFile);
  if (const std::vector<JdkCase> cases = jdk_cases(study, settings); !cases.empty()) {
    // This shorter table is of more use than the start of the long one.
    const std::string by_jdk = full_collections_by_jdk(cases, labels);
    text = settings.size() > kMostLines ? by_jdk + "summary.csv has the other measures.\n" : text + '\n' + by_jdk;
  }
  if (runs.size() > settings.size()) text += what_means_cover(settings);
  return text;
}

}  // namespace gcsim
