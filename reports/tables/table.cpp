#include "reports/tables/table.h"

namespace gcsim {

std::string TableInfo::header() const {
  std::string line;
  for (const ColumnInfo& column : columns) line += column.name + ',';
  line.back() = '\n';
  return line;
}

std::size_t TableInfo::add(std::string_view name, std::string_view unit, std::string_view meaning, InLog in_log) {
  columns.push_back({std::string(name).append(unit), std::string(meaning), in_log});
  return columns.size() - 1;
}

}  // namespace gcsim
