#include "reports/page/setting_tables.h"

#include <algorithm>
#include <functional>
#include <map>
#include <set>

#include <fmt/format.h>

#include "reports/study/origin_note.h"
#include "reports/tables/jdk_cases.h"
#include "reports/tables/part_tables.h"
#include "reports/tables/setting_names.h"
#include "reports/tables/settings.h"
#include "reports/tables/summary_table.h"
#include "reports/tables/table_names.h"
#include "reports/tables/waste_by_group.h"
#include "reports/text/readable.h"

namespace gcsim {
namespace {

struct ShownMeasure {
  const AnyMeasure& measure;
  NumberHeading heading;
  std::string_view meaning{};  // Unless the heading says it all.
};

std::vector<ShownMeasure> main_measures() {
  return {{kMeasures.young_collections, {"Young"}, "young collections that succeeded"},
          {kMeasures.mixed_collections, {"Mixed", 1, true}, "collections of young and old regions together"},
          {kMeasures.full_collections, {"Full"}, "full collections"},
          {kMeasures.promotion_failures,
           {"Failed", 1, true},
           "young collections that found no room for what they had to promote"},
          {kMeasures.evacuation_failures, {"Failed evacuations", 1, true}},
          {kMeasures.cycles, {"Cycles", 1, true}, "concurrent collections of the old generation"},
          {kMeasures.promoted, {"Promoted (MB)", kBytesPerMegabyte}},
          {kMeasures.died_after_promotion, {"Died soon after (MB)", kBytesPerMegabyte}},
          {kMeasures.mark_cons_ratio, {"Mark/cons"}, "bytes copied or marked for each byte allocated"},
          {kMeasures.pause_total, {"Total pause (ms)", kNanosPerMillisecond}},
          {kMeasures.throughput, {"Throughput (%)"}, "the share of time outside pauses"}};
}

std::vector<ShownMeasure> pause_measures() {
  return {{kMeasures.young_pauses.p50, {"Young p50", kNanosPerMillisecond}},
          {kMeasures.young_pauses.p99, {"Young p99", kNanosPerMillisecond}},
          {kMeasures.young_pauses.max, {"Young max", kNanosPerMillisecond}},
          {kMeasures.mixed_pauses.max, {"Mixed max", kNanosPerMillisecond}},
          {kMeasures.full_pauses.p50, {"Full p50", kNanosPerMillisecond}},
          {kMeasures.full_pauses.max, {"Full max", kNanosPerMillisecond}},
          {kMeasures.initial_mark_pauses.max, {"Initial mark max", kNanosPerMillisecond}},
          {kMeasures.remark_pauses.max, {"Remark max", kNanosPerMillisecond}},
          {kMeasures.in_1s.mmu, {"MMU 1 s (%)"}}};
}

std::vector<ShownMeasure> tlab_measures() {
  return {{kMeasures.tlab_waste_percent, {"Waste (%)", 1, true}},
          {kMeasures.tlab_gc_waste, {"At collections (MB)", kBytesPerMegabyte, true}},
          {kMeasures.tlab_slow_waste, {"Slow (MB)", kBytesPerMegabyte, true}},
          {kMeasures.tlab_fast_waste, {"Fast (MB)", kBytesPerMegabyte, true}},
          {kMeasures.tlab_refills, {"Refills", 1, true}}};
}

std::vector<ShownMeasure> reference_measures() {
  const auto time = [](const AnyMeasure& measure, std::string_view heading) {
    return ShownMeasure{measure, {heading, kNanosPerMillisecond, true}};
  };
  return {time(kMeasures.reference_processing, "All"),
          time(kMeasures.soft_references.processing, "Soft"),
          time(kMeasures.weak_references.processing, "Weak"),
          time(kMeasures.final_references.processing, "Final"),
          time(kMeasures.phantom_references.processing, "Phantom"),
          time(kMeasures.reference_phase1, "Phase 1"),
          time(kMeasures.reference_phase2, "Phase 2"),
          time(kMeasures.reference_phase3, "Phase 3"),
          time(kMeasures.reference_phase4, "Phase 4")};
}

std::vector<ShownMeasure> retention_measures() {
  return {{kMeasures.soft_age_limit_min, {"Least age limit (s)", kNanosPerSecond}},
          {kMeasures.softly_reachable_max, {"Most kept (MB)", kBytesPerMegabyte, true}},
          {kMeasures.soft_miss_percent, {"Misses (%)"}},
          {kMeasures.finalizer_backlog_max, {"Longest backlog", 1, true}}};
}

void add_axes(DisplayTable& table, std::span<const std::string> axes, std::span<const SettingRuns> settings) {
  for (const std::string& axis : axes) {
    std::vector<std::string> values;
    for (const SettingRuns& setting : settings) values.push_back(axis_value(setting.first(), axis));
    table.add_labels(axis_heading(settings.front().first(), axis), values);
  }
}

// `estimate` takes a setting and a measure.
template <class MakeEstimate>
DisplayTable by_setting(DisplayTable table, std::span<const std::string> axes, std::span<const SettingRuns> settings,
                        std::span<const ShownMeasure> columns, MakeEstimate estimate) {
  if (settings.empty()) return table;
  add_axes(table, axes, settings);
  for (const ShownMeasure& shown : columns) {
    std::vector<Estimate> values;
    for (const SettingRuns& setting : settings) values.push_back(estimate(setting, shown.measure));
    table.add_numbers(shown.heading, values);
    if (!shown.meaning.empty() && !table.headings.empty() && table.headings.back() == shown.heading.text)
      table.caption += fmt::format(" {}: {}.", shown.heading.text, shown.meaning);
  }
  return table;
}

// The count is known if that column has a value.
void add_count_of_runs(DisplayTable& table, std::string_view heading, auto column,
                       std::span<const SettingRuns> settings, std::size_t (SettingRuns::*count)() const) {
  if (std::ranges::none_of(settings, count)) return;
  table.headings.emplace_back(heading);
  for (std::size_t i = 0; i < settings.size(); ++i) {
    const std::size_t those = (settings[i].*count)();
    const std::size_t all = settings[i].runs.size();
    const std::string text = all > 1 ? fmt::format("{}/{}", those, all) : those > 0 ? "yes" : "no";
    table.rows[i].push_back({settings[i].first().has(column) ? text : ""});
  }
}

// "weight 10", by the axes on which settings differ from their baselines.
std::string name_of_baseline(std::span<const std::string> axes, std::span<const SettingRuns> settings) {
  std::map<std::uint64_t, const RunRow*> by_number;
  for (const SettingRuns& setting : settings) by_number[setting.first().get(kRuns.setting)] = &setting.first();
  std::vector<std::string> varied;
  std::set<const RunRow*> baselines;
  for (const std::string& axis : axes) {
    for (const SettingRuns& setting : settings) {
      const RunRow* const baseline = by_number[setting.first().get(kRuns.baseline_setting)];
      if (baseline == nullptr || baseline->axis(axis) == setting.first().axis(axis)) continue;
      baselines.insert(baseline);
      if (varied.empty() || varied.back() != axis) varied.push_back(axis);
    }
  }
  std::set<std::string> names;
  for (const RunRow* const baseline : baselines) names.insert(setting_name(*baseline, varied));
  return names.size() == 1 ? "the baseline, " + *names.begin() : "its baseline";
}

DisplayTable differences_table(std::span<const std::string> axes, std::vector<SettingRuns> settings,
                               const std::filesystem::path& folder) {
  const std::string baseline = name_of_baseline(axes, settings);
  const std::vector<ShownMeasure> columns = main_measures();
  const StoredTable summary(kSummary, folder);
  std::map<std::pair<std::uint64_t, const AnyMeasure*>, Estimate> differences;
  for (const StoredRow<MeasureOfSetting>& row : summary.rows()) {
    for (const ShownMeasure& shown : columns) {
      if (row.get(kSummary.measure) != shown.measure.name) continue;
      differences[{row.get(kSummary.setting), &shown.measure}] = {.mean = row.number(kSummary.difference),
                                                                  .low = row.number(kSummary.difference_low),
                                                                  .high = row.number(kSummary.difference_high)};
    }
  }
  std::erase_if(settings,
                [](const SettingRuns& s) { return s.first()[kRuns.setting] == s.first()[kRuns.baseline_setting]; });
  const DisplayTable table{kDifferencesTableName, "Differences from the baseline",
                           fmt::format("Each setting minus {}, seed by seed. ± is half the width of the 95% confidence "
                                       "interval: a difference that is smaller than that may be chance.",
                                       baseline),
                           kSummaryFile};
  return by_setting(table, axes, settings, columns, [&](const SettingRuns& setting, const AnyMeasure& measure) {
    return differences[{setting.first().get(kRuns.setting), &measure}];
  });
}

DisplayTable thread_groups_table(std::span<const std::string> axes, std::span<const SettingRuns> settings,
                                 const std::filesystem::path& folder, const std::string& means) {
  constexpr std::size_t kMostGroups = 8;
  DisplayTable table{kThreadGroupsTableName, "TLAB waste by thread group", "In megabytes." + means,
                     kThreadGroupTlabs.info().file};
  const WasteByGroup waste(folder);
  add_axes(table, axes, settings);
  for (const std::string& group : std::span(waste.groups).first(std::min(waste.groups.size(), kMostGroups))) {
    std::vector<Estimate> values;
    for (const SettingRuns& setting : settings) values.push_back(waste.of(group, setting));
    table.add_numbers({group, kBytesPerMegabyte}, values);
  }
  if (waste.groups.size() > kMostGroups) table.caption += fmt::format(" These are the first {} groups.", kMostGroups);
  return table;
}

DisplayTable jdks_table(const StudyInfo& study, std::span<const JdkCase> cases, const std::string& means) {
  DisplayTable table{kJdksTableName, "Full collections by JDK",
                     "The settings in a row differ in their JDK alone." + means, kSummaryFile};
  std::vector<std::string> axes = axes_beside_jdk(study);
  if (axes.empty()) axes.push_back(collector_axis());
  std::vector<SettingRuns> firsts;
  for (const JdkCase& each : cases) firsts.push_back(each.front());
  add_axes(table, axes, firsts);
  const JdksSideBySide side_by_side(cases);
  for (std::size_t i = 0; i < side_by_side.jdks.size(); ++i) {
    std::vector<Estimate> counts;
    for (const SettingRuns* const setting : side_by_side.columns[i])
      counts.push_back(setting != nullptr ? setting->shown(kMeasures.full_collections) : Estimate{});
    table.add_numbers({"JDK " + side_by_side.jdks[i]}, counts);
  }
  table.add_remarks("Locked in on", side_by_side.locked_in_on);
  table.add_remarks("Out of memory on", side_by_side.out_of_memory_on);
  return table;
}

std::string note_on_means(std::span<const SettingRuns> settings) {
  const SettingRuns most = std::ranges::max(settings, {}, [](const SettingRuns& each) { return each.runs.size(); });
  const bool lacks_some = std::ranges::any_of(
      settings, [&](const SettingRuns& each) { return each.runs.size() - each.out_of_memory() < most.runs.size(); });
  return fmt::format(" Means of {}{} seeds{}; ± is half the width of the 95% confidence interval.",
                     lacks_some ? "up to " : "", most.runs.size(), lacks_some ? ", those whose runs completed" : "");
}

}  // namespace

std::vector<DisplayTable> setting_tables(const StudyInfo& study, RunRows runs, const std::filesystem::path& folder) {
  const std::vector<SettingRuns> settings = settings_in(runs);
  std::vector<std::string> axes = naming_axes(study, runs);
  if (axes.empty()) axes.push_back(collector_axis());
  const bool replicated = runs.size() > settings.size();
  const std::string means = replicated ? note_on_means(settings) : "";
  std::vector<DisplayTable> tables;
  if (const std::vector<JdkCase> cases = jdk_cases(study, settings); !cases.empty())
    tables.push_back(jdks_table(study, cases, means));
  tables.push_back(by_setting(
      {kSettingsTableName, "Results by setting", "Collections by kind, and what they cost." + means, kSummaryFile},
      axes, settings, main_measures(), std::mem_fn(&SettingRuns::shown)));
  add_count_of_runs(tables.back(), "Locked in", kMeasures.locked_in, settings, &SettingRuns::locked_in);
  add_count_of_runs(tables.back(), "Out of memory", kRuns.outcome, settings, &SettingRuns::out_of_memory);
  if (replicated && settings.size() > 1) tables.push_back(differences_table(axes, settings, folder));
  const auto add_means = [&](const DisplayTable& table, const std::vector<ShownMeasure>& columns) {
    tables.push_back(by_setting(table, axes, settings, columns, std::mem_fn(&SettingRuns::shown)));
    tables.back().caption += means;
  };
  add_means({kPausesTableName, "Pauses by setting", "Percentiles of each run's pauses, in milliseconds.", kSummaryFile},
            pause_measures());
  add_means({kTlabsTableName, "TLAB waste by setting",
             "The share of eden that was lost in the threads' allocation buffers, and what was left in those when "
             "collections began, or when the runtime (slow) or compiled code (fast) discarded them.",
             kSummaryFile},
            tlab_measures());
  if (!settings.empty()) tables.push_back(thread_groups_table(axes, settings, folder, means));
  add_means({kReferencesTableName, "Reference processing by setting",
             "Milliseconds of all pauses, by the kind of reference and by HotSpot's phase.", kSummaryFile},
            reference_measures());
  add_means({kRetentionTableName, "Soft references and finalizers by setting",
             "How long a soft reference could go unused, what only those kept alive, the reads that found one cleared, "
             "and the objects that waited for the finalizer thread.",
             kSummaryFile},
            retention_measures());
  std::erase_if(tables, [](const DisplayTable& table) { return !table.has_numbers(); });
  constexpr std::array kTimeless{kJdksTableName, kTlabsTableName, kThreadGroupsTableName};
  for (DisplayTable& table : tables) {
    table.origin = origin_note(study, /*shows_times=*/std::ranges::count(kTimeless, table.name) == 0);
    if (replicated) table.origin.insert(0, means.substr(1) + ' ');
  }
  return tables;
}

}  // namespace gcsim
