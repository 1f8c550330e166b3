#include "reports/suite/ratio_tables.h"

#include <algorithm>
#include <cmath>
#include <functional>

#include <absl/strings/ascii.h>
#include <fmt/format.h>

#include "reports/study/origin_note.h"
#include "reports/suite/ratio.h"
#include "reports/suite/suite_table.h"
#include "reports/suite/suite_words.h"
#include "reports/tables/setting_names.h"
#include "reports/tables/table_names.h"
#include "reports/tables/terminal_table.h"
#include "reports/text/readable.h"

namespace gcsim {
namespace {

struct RatioColumn {
  std::string heading;
  std::function<std::string(const SuiteSetting&)> cell;  // Empty if it has nothing to tell.
};

std::vector<const SuiteSetting*> compared_settings(const Suite& suite) {
  std::vector<const SuiteSetting*> compared;
  for (const SuiteGroup& group : suite.groups()) std::ranges::copy(group.others, std::back_inserter(compared));
  return compared;
}

// `spell` takes the setting's Ratio, if that has a mean.
template <class Spell>
RatioColumn ratio_column(std::string heading, const AnyMeasure& measure, Spell spell) {
  return {std::move(heading), [&measure, spell](const SuiteSetting& setting) {
            const Ratio ratio = ratio_of(setting.cases, measure);
            return ratio.geomean.mean ? std::string(spell(ratio)) : std::string();
          }};
}

RatioColumn geomean_column(std::string heading, const AnyMeasure& measure) {
  return ratio_column(std::move(heading), measure, [](const Ratio& ratio) {
    const Estimate& mean = ratio.geomean;
    return fmt::format("{:.2f}", *mean.mean) +
           (mean.low ? fmt::format(" [{:.2f}, {:.2f}]", *mean.low, *mean.high) : "");
  });
}

RatioColumn extreme_column(std::string heading, std::optional<CaseRatio> Ratio::*end) {
  return ratio_column(std::move(heading), kMeasures.pause_total, [end](const Ratio& ratio) {
    const SuiteCase& where = *(ratio.*end)->where;
    const std::string heap = where.heap_factor.empty() ? "" : ", " + where.heap_factor + "x heap";
    const std::string value = fmt::format("{:.2f}", (ratio.*end)->ratio);
    return value == "1.00" ? value : fmt::format("{} ({}{})", value, where.workload, heap);
  });
}

std::string beside_baseline(double own, double baseline) {
  return own == 0 && baseline == 0 ? "" : fmt::format("{:.0f} ({:.0f})", own, baseline);
}

std::vector<RatioColumn> count_columns() {
  const auto totals = [](const AnyMeasure& measure) {
    return [&measure](const SuiteSetting& setting) {
      const Ratio ratio = ratio_of(setting.cases, measure);
      return beside_baseline(ratio.total, ratio.baseline_total);
    };
  };
  return {{"Full collections", totals(kMeasures.full_collections)},
          {"Failed promotions", totals(kMeasures.promotion_failures)},
          {"Failed evacuations", totals(kMeasures.evacuation_failures)},
          {"Out of memory", [](const SuiteSetting& setting) {
             return beside_baseline(as_number(setting.out_of_memory()),
                                    as_number(setting.out_of_memory(&RunPair::baseline)));
           }}};
}

std::vector<RatioColumn> with_counts(std::vector<RatioColumn> columns) {
  std::ranges::move(count_columns(), std::back_inserter(columns));
  return columns;
}

// A column without any cell is left out.
DisplayTable filled(DisplayTable table, const Suite& suite, std::span<const RatioColumn> columns) {
  const std::vector<const SuiteSetting*> settings = compared_settings(suite);
  const auto cells_of = [&](const auto& cell) {
    std::vector<std::string> cells;
    cells.reserve(settings.size());
    for (const SuiteSetting* const setting : settings) cells.push_back(cell(*setting));
    return cells;
  };
  for (const std::string& axis : suite.axes) {
    table.add_labels(axis_heading(settings.front()->first, axis),
                     cells_of([&](const SuiteSetting& setting) { return axis_value(setting.first, axis); }));
  }
  for (const RatioColumn& column : columns) table.add_remarks(column.heading, cells_of(column.cell));
  return table;
}

DisplayTable ratios_by_workload(const Suite& suite) {
  constexpr std::size_t kMostWorkloads = 14;
  std::vector<RatioColumn> columns;
  for (const std::string& workload :
       std::span(suite.workloads).first(std::min(suite.workloads.size(), kMostWorkloads))) {
    columns.push_back({workload, [workload](const SuiteSetting& setting) {
                         const std::optional<double> mean = pauses_where(setting, &SuiteCase::workload, workload).mean;
                         return mean ? fmt::format("{:.2f}", *mean) : "";
                       }});
  }
  std::string caption = meaning_of_ratios(suite) + " Each is the geometric mean of a workload's runs.";
  if (suite.workloads.size() > kMostWorkloads)
    caption += fmt::format(" These are the first {} workloads.", kMostWorkloads);
  return filled({kRatioTableNames[2], "Pause time by workload", caption, kRunsFile}, suite, columns);
}

// "12 to 40", over the baselines' runs of one workload that completed. `number` takes such a run.
std::string range_at_baselines(std::span<const SuiteGroup> groups, const std::string& workload, auto number) {
  std::vector<double> values;
  for (const SuiteGroup& group : groups) {
    for (const SuiteCase& each : group.baseline->cases) {
      for (const RunPair& pair : each.pairs) {
        const std::optional<double> value =
            each.workload == workload && pair.run.completed() ? number(pair.run) : std::nullopt;
        if (value) values.push_back(std::round(*value));
      }
    }
  }
  if (values.empty()) return "";
  const auto [least, most] = std::ranges::minmax(values);
  return least == most ? fmt::format("{:.0f}", most) : fmt::format("{:.0f} to {:.0f}", least, most);
}

DisplayTable workloads_at_baselines(const Suite& suite) {
  DisplayTable table{kRatioTableNames[3], "The workloads",
                     fmt::format("What the ratios are taken to: the least and the most of each workload's runs at {}.",
                                 name_of_baselines(suite)),
                     kRunsFile};
  table.add_labels("Workload", suite.workloads);
  const std::vector<SuiteGroup> groups = suite.groups();
  const auto add = [&](std::string_view heading, const auto& column, double unit) {
    const auto number = [&](const RunRow& run) {
      const std::optional<double> value = run.number(column);
      return value ? std::optional(*value / unit) : std::nullopt;
    };
    std::vector<std::string> cells;
    cells.reserve(suite.workloads.size());
    for (const std::string& workload : suite.workloads) cells.push_back(range_at_baselines(groups, workload, number));
    table.add_remarks(heading, cells);
  };
  add("Allocated (MB)", kMeasures.allocated, kBytesPerMegabyte);
  add("Heap (MB)", kRuns.max_heap, kBytesPerMegabyte);
  add("Young collections", kMeasures.young_collections, 1);
  add("Full collections", kMeasures.full_collections, 1);
  add("Promoted (MB)", kMeasures.promoted, kBytesPerMegabyte);
  add("Total pause (ms)", kMeasures.pause_total, kNanosPerMillisecond);
  return table;
}

}  // namespace

std::vector<DisplayTable> ratio_tables(const Suite& suite, const StudyInfo& study) {
  const std::string method =
      fmt::format("{} These are geometric means over {}, with 95% confidence intervals in square brackets.",
                  meaning_of_ratios(suite), extent_of(suite));
  std::vector<DisplayTable> tables{
      filled(
          {kRatioTableNames[0], "Pause time across workloads",
           method +
               " Best and worst are single cases, of one workload in one heap; a 2x heap is twice the smallest that "
               "the workload runs in. Counts are totals of all runs, followed by the baseline's in round brackets. " +
               std::string(kIncompleteRunsRule),
           kSuiteFile},
          suite,
          with_counts({geomean_column("Pause time", kMeasures.pause_total), extreme_column("Best", &Ratio::least),
                       extreme_column("Worst", &Ratio::greatest)})),
      filled(
          {kRatioTableNames[1], "Other measures across workloads", method, kSuiteFile}, suite,
          std::array{geomean_column("Longest pause", kMeasures.pause_max),
                     geomean_column("Promoted", kMeasures.promoted), geomean_column("TLAB waste", kMeasures.tlab_waste),
                     geomean_column("Reference processing", kMeasures.reference_processing)}),
      ratios_by_workload(suite), workloads_at_baselines(suite)};
  std::erase_if(tables, [](const DisplayTable& table) { return !table.has_numbers(); });
  for (DisplayTable& table : tables) table.origin = origin_note(study, /*shows_times=*/true);
  return tables;
}

std::string terminal_ratios(const Suite& suite) {
  const auto pauses = [](std::string heading, auto spell) {
    return ratio_column(std::move(heading), kMeasures.pause_total, spell);
  };
  const DisplayTable table = filled(
      {}, suite,
      with_counts({pauses("pause time", [](const Ratio& r) { return readable_change(*r.geomean.mean); }),
                   pauses("95% interval",
                          [](const Ratio& r) {
                            return r.geomean.low
                                       ? readable_change(*r.geomean.low) + " to " + readable_change(*r.geomean.high)
                                       : "";
                          }),
                   pauses("at worst", [](const Ratio& r) { return readable_change(r.greatest->ratio); })}));
  std::vector<std::vector<std::string>> lines{table.headings};
  for (std::string& heading : std::span(lines.front()).subspan(table.label_columns)) absl::AsciiStrToLower(&heading);
  for (const std::vector<DisplayCell>& row : std::span(table.rows).first(std::min(table.rows.size(), kMostLines))) {
    std::vector<std::string>& cells = lines.emplace_back();
    for (const DisplayCell& cell : row) cells.push_back(cell.text.empty() ? "-" : cell.text);
  }
  return wrapped(fmt::format(
             "Change in total pause time against {0}, over {1}. Counts are totals, with those of {0} in brackets.",
             name_of_baselines(suite), extent_of(suite))) +
         aligned(lines, table.label_columns) + note_on_more_lines(table.rows.size(), kSuiteFile);
}

}  // namespace gcsim
