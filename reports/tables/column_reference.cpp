#include "reports/tables/column_reference.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "model/config/collector_descriptor.h"
#include "reports/tables/detail_tables.h"
#include "reports/tables/runs_table.h"
#include "reports/tables/summary_table.h"

namespace gcsim {
namespace {

std::string section(const TableInfo& table) {
  std::string text = fmt::format("\n## {}\n\n{}\n\n| column | meaning |\n| --- | --- |\n", table.file, table.about);
  for (const ColumnInfo& column : table.columns) text += fmt::format("| `{}` | {} |\n", column.name, column.meaning);
  return text;
}

std::string rules_section() {
  std::string text =
      "\n## Rules\n\nThe values of `reason` and of the columns whose names end in it, and the names of their "
      "operands.\n\n"
      "| rule | meaning | operands |\n| --- | --- | --- |\n";
  for (const Rule rule : all_rules()) {
    std::vector<std::string> operands;
    for (const Operand each : rule->operands) {
      if (!each.name.empty()) operands.push_back(fmt::format("`{}`", each.name));
    }
    text += fmt::format("| `{}` | {} | {} |\n", rule->name, rule->meaning, fmt::join(operands, ", "));
  }
  return text;
}

}  // namespace

std::string column_reference_page(std::span<const TableInfo> further_tables) {
  std::string page =
      "# Columns\n\nEvery column of the tables in a [results folder](results.md). A name ends in its unit, unless the "
      "column\ncounts things or holds a ratio or a word. An empty cell has no meaning in its row.\n"
      "This page is generated from the declarations that write the tables.\n";
  const std::vector<std::string> axes{"AXIS"};
  page += section(kRuns.with_axes(axes).info()) + section(kSummary.with_axes(axes).info());
  const DetailTables details;
  for (const Detail detail : kDetailTables) {
    TableInfo table = details.info(detail);
    table.columns.insert(table.columns.begin(), {"run", "As in `runs.csv`."});
    page += section(table);
  }
  for (const TableInfo& table : further_tables) page += section(table);
  return page + rules_section();
}

}  // namespace gcsim
