#pragma once

#include <sstream>
#include <string>

#include "reports/tables/table.h"
#include "tests/support/workspace.h"

namespace gcsim {

// Writes the table's file from a header and rows that have only the columns that matter. The others are empty.
inline void write_table(const TableInfo& table, const std::string& partial) {
  std::istringstream lines(partial);
  std::string text;
  std::getline(lines, text);
  std::string empty_cells;
  for (const ColumnInfo& column : table.columns) {
    if ((',' + text + ',').find(',' + column.name + ',') != std::string::npos) continue;
    text += ',' + column.name;
    empty_cells += ',';
  }
  for (std::string row; std::getline(lines, row);) text.append("\n").append(row).append(empty_cells);
  write_file(table.file, text + '\n');
}

}  // namespace gcsim
