#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "reports/tables/settings.h"

namespace gcsim {

// Says which axes are best for the columns: the higher, the better.
using AxisRank = int (*)(std::string_view axis);

// Settings in rows and columns. The columns are the values of one axis: that of the highest rank, or else the one with
// the most values, and one of amounts before one of words. Each row is one combination of the other axes' values.
struct SettingGrid {
  // There is at least one axis. The grid points into `settings`.
  SettingGrid(std::span<const std::string> axes, std::span<const SettingRuns> settings, AxisRank rank);

  struct Cell {
    std::size_t column;
    const SettingRuns* setting;
  };
  using Row = std::vector<Cell>;

  // False if the axes are paired, which leaves most cells empty.
  [[nodiscard]] bool is_crossed() const;
  [[nodiscard]] bool is_by_amount() const;

  std::string column_axis;
  std::vector<std::string> row_axes;
  std::vector<std::string> columns;
  std::vector<Row> rows;
};

inline const RunRow& first_run_of(const SettingGrid::Row& row) { return row.front().setting->first(); }

}  // namespace gcsim
