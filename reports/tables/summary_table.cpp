#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "reports/measures/intervals.h"
#include "reports/measures/measures.h"
#include "reports/tables/derived_tables.h"
#include "reports/tables/runs_view.h"
#include "reports/tables/table_names.h"

namespace gcsim {
namespace {

struct SummedMeasure {
  std::string_view name;
  std::function<std::optional<double>(const CsvRow& run)> value;
  bool is_share = false;
};

struct SummaryRow {
  const SettingRuns& setting;
  std::string_view measure;
  Estimate value;
  std::optional<double> min{};
  std::optional<double> max{};
  Estimate difference;
};

// A run that ran out of memory did less work than the others, so it counts only towards the two shares.
std::vector<SummedMeasure> measures_of(const CsvTable& runs) {
  std::vector<SummedMeasure> measures;
  const auto out_of_memory = [](const CsvRow& run) {
    return only_if(!run.text("outcome").empty(), completed(run) ? 0.0 : 1.0);
  };
  measures.push_back({"out_of_memory", out_of_memory, true});
  for (const AnyMeasure& measure : kMeasures.all()) {
    const std::string& name = measure.name;
    if (!runs.has(name)) continue;  // An earlier release made the runs.
    const bool is_share = std::holds_alternative<bool>(measure.zero);
    const auto value = [is_share, column = runs.index_of(name)](const CsvRow& run) {
      return is_share || completed(run) ? run.number(column) : std::nullopt;
    };
    measures.push_back({name, value, is_share});
  }
  return measures;
}

// For each run of the setting, the baseline's run with the same seed, or null: an unfinished study may lack it. Where
// the seed is an axis, settings differ in it, and the nth runs make a pair.
std::vector<const CsvRow*> partners_of(const SettingRuns& setting, const SettingRuns& baseline, bool seed_is_axis) {
  const auto key = [&](const SettingRuns& own, const CsvRow& run) {
    const bool by_place = seed_is_axis || run.text("seed").empty();
    return by_place ? static_cast<std::uint64_t>(&run - own.runs.data()) : run.whole("seed");
  };
  std::map<std::uint64_t, const CsvRow*> by_key;
  for (const CsvRow& run : baseline.runs) by_key[key(baseline, run)] = &run;
  std::vector<const CsvRow*> partners;
  for (const CsvRow& run : setting.runs) partners.push_back(by_key[key(setting, run)]);
  return partners;
}

SummaryRow sum_up(const SettingRuns& setting, std::span<const CsvRow* const> partners, const SummedMeasure& measure) {
  std::vector<double> values;
  std::vector<double> differences;
  for (std::size_t i = 0; i < setting.runs.size(); ++i) {
    const std::optional<double> value = measure.value(setting.runs[i]);
    if (!value) continue;
    values.push_back(*value);
    const std::optional<double> paired = partners[i] != nullptr ? measure.value(*partners[i]) : std::nullopt;
    if (paired) differences.push_back(*value - *paired);
  }
  // A baseline's difference from itself is 0 beyond doubt.
  const bool of_two_shares = measure.is_share && partners.front() != &setting.first();
  SummaryRow row{.setting = setting,
                 .measure = measure.name,
                 .value = measure.is_share ? estimate_share(values) : estimate_mean(values),
                 .difference = of_two_shares ? estimate_share_difference(differences) : estimate_mean(differences)};
  if (!values.empty()) {
    row.min = std::ranges::min(values);
    row.max = std::ranges::max(values);
  }
  return row;
}

// To 14 digits, which hides the rounding of sums and keeps every whole number of bytes or nanoseconds that a run has.
std::string rounded(std::optional<double> value) { return value ? fmt::format("{:.14g}", *value + 0.0) : ""; }

Table<SummaryRow> summary_table(std::span<const std::string> axes) {
  using R = SummaryRow;
  const auto cell = [](std::string column) {
    return [column = std::move(column)](const R& r) { return r.setting.first().text(column); };
  };
  const auto part = [](Estimate R::*estimate, std::optional<double> Estimate::*member) {
    return [=](const R& r) { return rounded(r.*estimate.*member); };
  };
  Table<R> t(kSummaryFile,
             "A row for each setting and each measure that it has a value of. Values are in the measure's own unit. "
             "A setting with one run has no deviation and no intervals.");
  t.add("setting", cell("setting"), "As in `runs.csv`.");
  t.add("collector", cell("collector"), "As in `runs.csv`.");
  for (const std::string& axis : axes) {
    if (axis != "collector") t.add(axis, cell(axis), "As in `runs.csv`.");
  }
  t.add("measure", &R::measure, "A column of `runs.csv`, or `out_of_memory`.");
  t.add(
      "runs", [](const R& r) -> std::uint64_t { return r.value.count; }, "Those that count towards it.");
  t.add("mean", part(&R::value, &Estimate::mean),
        "For `locked_in` and `out_of_memory`, the share of runs from 0 to 1.");
  t.add("ci_low", part(&R::value, &Estimate::low), "The lower end of the mean's 95% confidence interval.");
  t.add("ci_high", part(&R::value, &Estimate::high), "Its upper end.");
  t.add("stddev", part(&R::value, &Estimate::deviation), "The sample's standard deviation.");
  t.add(
      "min", [](const R& r) { return r.min; }, "The least value.");
  t.add(
      "max", [](const R& r) { return r.max; }, "The greatest.");
  t.add("baseline_setting", cell("baseline_setting"), "The setting that it is compared with.");
  t.add(
      "pairs", [](const R& r) -> std::uint64_t { return r.difference.count; },
      "Replications in which both have a value.");
  t.add("difference", part(&R::difference, &Estimate::mean),
        "The mean of this setting's value less the baseline's, pair by pair.");
  t.add("difference_ci_low", part(&R::difference, &Estimate::low), "The lower end of its 95% confidence interval.");
  t.add("difference_ci_high", part(&R::difference, &Estimate::high), "Its upper end.");
  return t;
}

}  // namespace

TableInfo summary_table_info(std::span<const std::string> axes) { return summary_table(axes).info(); }

void write_summary(const StudyInfo& study, const CsvTable& runs, const TextSink& sink) {
  const Table<SummaryRow> table = summary_table(study.axes);
  const std::vector<SummedMeasure> measures = measures_of(runs);
  const std::vector<SettingRuns> settings = settings_in(runs);
  std::map<std::uint64_t, SettingRuns> by_number;
  for (const SettingRuns& setting : settings) by_number[setting.first().whole("setting")] = setting;
  const bool seed_is_axis = std::ranges::count(study.axes, "seed") > 0;
  sink(table.info().header());
  for (const SettingRuns& setting : settings) {
    const SettingRuns& baseline = by_number[setting.first().whole("baseline_setting")];
    const std::vector<const CsvRow*> partners = partners_of(setting, baseline, seed_is_axis);
    std::string text;
    for (const SummedMeasure& measure : measures) {
      const SummaryRow row = sum_up(setting, partners, measure);
      if (row.value.count > 0) table.append_row(text, "", row);
    }
    sink(text);
  }
}

}  // namespace gcsim
