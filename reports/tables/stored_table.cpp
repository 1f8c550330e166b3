#include "reports/tables/stored_table.h"

namespace gcsim {
namespace {

std::vector<std::string> numeric_columns(std::span<const ColumnInfo> declared) {
  std::vector<std::string> names;
  for (const ColumnInfo& column : declared) {
    if (column.is_numeric) names.push_back(column.name);
  }
  return names;
}

}  // namespace

StoredCells::StoredCells(std::span<const ColumnInfo> declared, const std::filesystem::path& path, const CsvPart& part)
    : file_(path, part, numeric_columns(declared)) {
  for (const ColumnInfo& column : declared) {
    std::optional<std::size_t> index = file_.find(column.name);
    if (!index && !column.stand_in.empty()) index = file_.find(column.stand_in);
    const bool is_wanted = part.columns.empty() || std::ranges::count(part.columns, column.name) > 0;
    places_.push_back({index, !index && is_wanted && !column.may_be_absent ? column.name : ""});
  }
}

}  // namespace gcsim
