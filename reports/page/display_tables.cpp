#include "reports/page/display_tables.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>

#include <absl/strings/ascii.h>
#include <fmt/format.h>

#include "reports/figures/columns.h"
#include "reports/figures/setting_names.h"
#include "reports/study/origin_note.h"
#include "reports/tables/runs_view.h"
#include "reports/tables/table_names.h"

namespace gcsim {
namespace {

struct Shown {
  std::string_view heading;
  std::string_view column;
  double unit = 1;
  bool only_if_any = false;
};

constexpr std::array kSettingColumns{
    Shown{"Young", "young_collections"},
    Shown{"Full", "full_collections"},
    Shown{"Failed", "promotion_failures", 1, true},
    Shown{"Cycles", "cms_cycles", 1, true},
    Shown{"Promoted (MB)", "promoted_bytes", kBytesPerMegabyte},
    Shown{"Mark/cons", "mark_cons_ratio"},
    Shown{"Pauses (ms)", "pause_total_ns", kNanosPerMillisecond},
    Shown{"Throughput (%)", "throughput_percent"},
};

constexpr std::array kPauseColumns{
    Shown{"Young p50", "young_pause_p50_ns", kNanosPerMillisecond},
    Shown{"Young p99", "young_pause_p99_ns", kNanosPerMillisecond},
    Shown{"Young max", "young_pause_max_ns", kNanosPerMillisecond},
    Shown{"Full p50", "full_pause_p50_ns", kNanosPerMillisecond},
    Shown{"Full max", "full_pause_max_ns", kNanosPerMillisecond},
    Shown{"Initial mark max", "initial_mark_pause_max_ns", kNanosPerMillisecond},
    Shown{"Remark max", "remark_pause_max_ns", kNanosPerMillisecond},
    Shown{"MMU 1 s (%)", "mmu_1s_percent"},
};

constexpr std::array kOpenLoopColumns{
    Shown{"Mean error (MB)", "mean_error_bytes", kBytesPerMegabyte},
    Shown{"Lag", "lag_collections"},
    Shown{"Refusals", "refusals"},
    Shown{"Needless", "needless_refusals"},
    Shown{"Failures", "failures"},
    Shown{"Ergonomics", "ergonomics", 1, true},
};

// The same for a whole column, so that its points line up: three digits of its largest value, and none for counts.
int decimals_for(std::span<const Estimate> values, double unit) {
  double largest = 0;
  bool all_whole = true;
  for (const Estimate& value : values) {
    const double mean = value.mean.value_or(0) / unit;
    largest = std::max(largest, std::abs(mean));
    all_whole = all_whole && mean == std::round(mean) && value.low == value.high;
  }
  return all_whole || largest == 0 ? 0 : std::clamp(2 - static_cast<int>(std::floor(std::log10(largest))), 1, 6);
}

// A value for each row. A column that has none is left out.
void add_column(DisplayTable& table, const Shown& shown, std::span<const Estimate> values) {
  const auto counts = [&](const Estimate& value) { return value.mean && (!shown.only_if_any || *value.mean != 0); };
  if (std::ranges::none_of(values, counts)) return;
  const int decimals = decimals_for(values, shown.unit);
  const auto spell = [&](double value) {
    const std::string text = fmt::format("{:.{}f}", value / shown.unit, decimals);
    return text.find_first_not_of("-0.") == std::string::npos ? text.substr(text.find('0')) : text;
  };
  const bool varies = std::ranges::any_of(values, [](const Estimate& value) { return value.low != value.high; });
  table.headings.emplace_back(shown.heading);
  for (std::size_t i = 0; i < values.size(); ++i) {
    const auto& [count, mean, deviation, low, high] = values[i];
    table.rows[i].push_back({mean ? spell(*mean) : "", varies && mean && high ? spell(*high - *mean) : ""});
  }
}

void add_labels(DisplayTable& table, std::span<const std::string> axes, std::span<const CsvRow> runs) {
  if (runs.empty()) return;
  table.rows.resize(runs.size());
  table.label_columns = axes.size();
  for (const std::string& axis : axes) {
    std::string& heading = table.headings.emplace_back(short_axis_name(runs.front(), axis));
    if (axis == "collector" || axis == "run" || axis == kWeightAxis) heading[0] = absl::ascii_toupper(heading[0]);
    for (std::size_t i = 0; i < runs.size(); ++i) table.rows[i].push_back({axis_value(runs[i], axis)});
  }
}

// `estimate` takes a setting and a column's name.
template <class MakeEstimate>
DisplayTable by_setting(DisplayTable table, const StudyInfo& study, std::span<const SettingRuns> settings,
                        std::span<const Shown> columns, MakeEstimate estimate) {
  std::vector<CsvRow> firsts;
  std::ranges::transform(settings, std::back_inserter(firsts), &SettingRuns::first);
  if (firsts.empty()) return table;
  const std::vector<std::string> labels = naming_columns(study, firsts.front().table());
  add_labels(table, labels.empty() ? std::vector<std::string>{"collector"} : labels, firsts);
  for (const Shown& shown : columns) {
    std::vector<Estimate> values;
    for (const SettingRuns& setting : settings) values.push_back(estimate(setting, shown.column));
    add_column(table, shown, values);
  }
  return table;
}

void add_count_of_runs(DisplayTable& table, std::string_view heading, std::string_view column,
                       std::span<const SettingRuns> settings, std::size_t (SettingRuns::*count)() const) {
  if (std::ranges::none_of(settings, count)) return;
  table.headings.emplace_back(heading);
  for (std::size_t i = 0; i < settings.size(); ++i) {
    const std::size_t those = (settings[i].*count)();
    const std::size_t all = settings[i].runs.size();
    const std::string text = all > 1 ? fmt::format("{}/{}", those, all) : those > 0 ? "yes" : "no";
    table.rows[i].push_back({settings[i].first().text(column).empty() ? "" : text});
  }
}

DisplayTable differences_table(const StudyInfo& study, std::vector<SettingRuns> settings, const CsvTable& summary) {
  std::map<std::pair<std::string_view, std::string_view>, Estimate> differences;
  for (const CsvRow& row : summary.rows()) {
    if (std::ranges::count(kSettingColumns, row.text("measure"), &Shown::column) == 0) continue;
    differences[{row.text("setting"), row.text("measure")}] = {.mean = row.number("difference"),
                                                               .low = row.number("difference_ci_low"),
                                                               .high = row.number("difference_ci_high")};
  }
  std::erase_if(settings,
                [](const SettingRuns& s) { return s.first().text("setting") == s.first().text("baseline_setting"); });
  const DisplayTable table{kDifferencesTable, "Differences from the baseline",
                           "Each setting less its baseline, seed by seed, with 95% confidence intervals. Baselines are "
                           "left out.",
                           kSummaryFile};
  return by_setting(table, study, settings, kSettingColumns, [&](const SettingRuns& setting, std::string_view column) {
    return differences[{setting.first().text("setting"), column}];
  });
}

DisplayTable open_loop_table(const StudyInfo& study, const CsvTable& scores, bool has_several_runs) {
  DisplayTable table{
      kOpenLoopTable,
      study.estimators.empty() ? "Each weight on one promotion series" : "Each estimator on one promotion series",
      "The error of the average against the next sample; its lag, in collections, after the largest "
      "change; the young collections that it would refuse, and those of them that succeeded; and the "
      "failures that it would let through.",
      kOpenLoopFile};
  std::vector<std::string> labels{"weight"};
  if (!study.estimators.empty()) labels.emplace(labels.begin(), "estimator");
  if (has_several_runs) labels.emplace(labels.begin(), "run");
  add_labels(table, labels, scores.rows());
  for (const Shown& shown : kOpenLoopColumns) {
    std::vector<Estimate> values;
    for (const CsvRow& row : scores.rows()) values.push_back({.mean = row.number(shown.column)});
    add_column(table, shown, values);
  }
  return table;
}

}  // namespace

std::string DisplayTable::note_on_cut(std::size_t most_rows) const {
  if (rows.size() <= most_rows) return "";
  return fmt::format("These are only the first {} of {} rows; {} has all.", most_rows, rows.size(), source);
}

std::vector<DisplayTable> display_tables(const StudyInfo& study, const std::filesystem::path& folder,
                                         const CsvTable& runs) {
  const std::vector<SettingRuns> settings = settings_in(runs);
  const bool replicated = runs.rows().size() > settings.size();
  const std::string means = replicated ? " Means of the runs that completed, with 95% confidence intervals." : "";
  std::vector<DisplayTable> tables;
  tables.push_back(by_setting(
      {kSettingsTable, "Results by setting", "Collections by kind, and what they cost." + means, kSummaryFile}, study,
      settings, kSettingColumns, std::mem_fn(&SettingRuns::shown)));
  add_count_of_runs(tables.back(), "Locked in", "locked_in", settings, &SettingRuns::locked_in);
  add_count_of_runs(tables.back(), "Out of memory", "outcome", settings, &SettingRuns::out_of_memory);
  if (replicated && settings.size() > 1)
    tables.push_back(differences_table(study, settings, CsvTable(folder / kSummaryFile)));
  tables.push_back(by_setting(
      {kPausesTable, "Pauses by setting", "Percentiles of each run's pauses, in milliseconds." + means, kSummaryFile},
      study, settings, kPauseColumns, std::mem_fn(&SettingRuns::shown)));
  if (!study.weights.empty())
    tables.push_back(open_loop_table(study, CsvTable(folder / kOpenLoopFile), runs.rows().size() > 1));
  std::erase_if(tables, [](const DisplayTable& table) { return table.headings.size() == table.label_columns; });
  for (DisplayTable& table : tables) table.origin = origin_note(study);
  return tables;
}

}  // namespace gcsim
