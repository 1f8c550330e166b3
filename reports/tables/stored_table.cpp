#include "reports/tables/stored_table.h"

namespace gcsim {

StoredCells::StoredCells(std::span<const ColumnInfo> declared, const std::filesystem::path& path, const CsvPart& part)
    : file_(path, part) {
  for (const ColumnInfo& column : declared) places_.push_back(file_.find(column.name));
}

}  // namespace gcsim
