#include "reports/tables/summary_table.h"

#include <algorithm>
#include <map>
#include <variant>

#include "reports/tables/settings.h"
#include "reports/tables/table_names.h"

namespace gcsim {
namespace {

// A measure, or the share of runs that ran out of memory.
class SummedMeasure {
 public:
  explicit SummedMeasure(const AnyMeasure* measure) : measure_(measure) {}

  [[nodiscard]] std::string_view name() const {
    return measure_ != nullptr ? std::string_view(measure_->name) : name_of(Outcome::out_of_memory);
  }
  [[nodiscard]] bool is_share() const { return measure_ == nullptr || std::holds_alternative<bool>(measure_->zero); }

  // A run that ran out of memory did less work than the others, so it counts only towards shares.
  [[nodiscard]] std::optional<double> value(const RunRow& run) const {
    if (measure_ == nullptr) return only_if(run.has(kRuns.outcome), as_number(!run.completed()));
    return is_share() || run.completed() ? run.number(*measure_) : std::nullopt;
  }

 private:
  const AnyMeasure* measure_;
};

MeasureOfSetting sum_up(const SettingRuns& setting, std::span<const RunRow* const> partners,
                        const SummedMeasure& measure) {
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
  const bool of_two_shares = measure.is_share() && partners.front() != &setting.first();
  MeasureOfSetting row{
      .first_run = setting.first(),
      .measure = measure.name(),
      .value = measure.is_share() ? estimate_share(values) : estimate_mean(values),
      .difference = of_two_shares ? estimate_share_difference(differences) : estimate_mean(differences)};
  if (!values.empty()) {
    row.min = std::ranges::min(values);
    row.max = std::ranges::max(values);
  }
  return row;
}

}  // namespace

SummaryTable::SummaryTable()
    : Table(kSummaryFile,
            "A row for each setting and each measure that it has a value of. Values are in the measure's own unit. "
            "A setting with one run has no deviation and no intervals.") {}

Table<MeasureOfSetting> SummaryTable::with_axes(std::span<const std::string> axes) const {
  Table table = *this;
  const auto write = [](std::string& line, const Row& row, std::size_t nth) {
    line += row.first_run.axis(row.axes[nth]);
  };
  std::size_t index = collector.index + 1;
  for (std::size_t i = 0; i < axes.size(); ++i) {
    if (axes[i] != name_of(collector)) table.insert(index++, {axes[i], "As in `runs.csv`."}, write, i);
  }
  return table;
}

const SummaryTable kSummary;

void write_summary(const StudyInfo& study, RunRows runs, const TextSink& sink) {
  const Table<MeasureOfSetting> table = kSummary.with_axes(study.axes);
  std::vector<SummedMeasure> measures{SummedMeasure(nullptr)};
  for (const AnyMeasure& measure : kMeasures.all()) {
    // The runs of an earlier release keep their own measures, even where another column stands in for a new one.
    if (!runs.empty() && std::ranges::count(runs.front().column_names(), measure.name) > 0)
      measures.emplace_back(&measure);
  }
  const std::vector<SettingRuns> settings = settings_in(runs);
  std::map<std::uint64_t, SettingRuns> by_number;
  for (const SettingRuns& setting : settings) by_number[setting.first().get(kRuns.setting)] = setting;
  sink(table.info().header());
  for (const SettingRuns& setting : settings) {
    const SettingRuns& baseline = by_number[setting.first().get(kRuns.baseline_setting)];
    const std::vector<const RunRow*> partners = partners_of(setting, baseline, study);
    std::string text;
    for (const SummedMeasure& measure : measures) {
      MeasureOfSetting row = sum_up(setting, partners, measure);
      row.axes = study.axes;
      if (row.value.count > 0) table.append_row(text, "", row);
    }
    sink(text);
  }
}

}  // namespace gcsim
