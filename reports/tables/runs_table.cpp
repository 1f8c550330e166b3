#include "reports/tables/runs_table.h"

#include <variant>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "reports/measures/measures.h"
#include "reports/tables/csv.h"
#include "reports/tables/table_names.h"

namespace gcsim {
namespace {

void insert_measures(Table<FinishedRun>& table, std::size_t index) {
  const auto write = [](std::string& line, const FinishedRun& run, std::size_t nth) {
    const std::optional<MeasureValue> value = kMeasures.all()[nth].value(run.measures);
    if (value) std::visit([&](auto typed) { append_cell(line, typed); }, *value);
  };
  for (const AnyMeasure& measure : kMeasures.all()) {
    const bool was_added_later = measure.index >= kMeasures.pause_max.any().index;
    ColumnInfo column{measure.name, measure.meaning, measure.in_log, was_added_later};
    if (measure.index == kMeasures.cycles.any().index) column.stand_in = kMeasures.cms_cycles.any().name;
    table.insert(index++, column, write, measure.index);
  }
}

}  // namespace

std::string RunsTable::list_collectors() {
  std::vector<std::string_view> names;
  for (const CollectorKind each : collectors()) names.push_back(each->name);
  return fmt::format("`{}` or `{}`.", fmt::join(names.begin(), names.end() - 1, "`, `"), names.back());
}

RunsTable::RunsTable()
    : Table(kRunsFile, "A row for each simulation. [Statistics](statistics.md) defines the measures.") {}

Table<FinishedRun> RunsTable::with_axes(std::span<const std::string> axes) const {
  Table table = *this;
  insert_measures(table, outcome.index + 1);
  const auto write = [](std::string& line, const Row& row, std::size_t nth) {
    line += as_cell_text(row.label.axis_values[nth]);
  };
  std::size_t index = collector.index + 1;
  for (std::size_t i = 0; i < axes.size(); ++i) {
    if (axes[i] == name_of(seed) || axes[i] == name_of(collector) || axes[i] == name_of(jdk)) continue;
    table.insert(index++, {axes[i], "A column for each axis, under its name, with the value as the scenario gives it."},
                 write, i);
  }
  return table;
}

Table<FinishedRun> RunsTable::with_measures_last() const {
  Table table = *this;
  insert_measures(table, info().columns.size());
  table.keep_texts();  // An axis, such as the seed, is read by its name and as text.
  return table;
}

const RunsTable kRuns;

}  // namespace gcsim
