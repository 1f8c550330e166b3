#include "reports/figures/setting_grid.h"

#include <algorithm>
#include <map>
#include <set>

#include <absl/strings/ascii.h>

#include "reports/tables/setting_names.h"

namespace gcsim {
namespace {

bool is_amount(std::string_view value) { return !value.empty() && absl::ascii_isdigit(value.front()); }

}  // namespace

SettingGrid::SettingGrid(std::span<const std::string> axes, std::span<const SettingRuns> settings, AxisRank rank)
    : row_axes(axes.begin(), axes.end()) {
  column_axis = std::ranges::max(axes, {}, [&](const std::string& axis) {
    std::set<std::string_view> values;
    for (const SettingRuns& setting : settings) values.insert(setting.first().axis(axis));
    return std::tuple{rank != nullptr ? rank(axis) : 0, values.size() > 1 && std::ranges::all_of(values, is_amount),
                      values.size()};
  });
  std::erase(row_axes, column_axis);

  std::map<std::string, std::size_t> column_of;
  std::map<std::string, std::size_t> row_of;
  for (const SettingRuns& setting : settings) {
    const auto [column, new_column] = column_of.emplace(axis_value(setting.first(), column_axis), columns.size());
    if (new_column) columns.push_back(column->first);
    const auto [row, new_row] = row_of.emplace(setting.describe(row_axes), rows.size());
    if (new_row) rows.emplace_back();
    rows[row->second].push_back({column->second, &setting});
  }
}

bool SettingGrid::is_crossed() const {
  return std::ranges::all_of(rows, [&](const Row& row) { return row.size() == columns.size(); });
}

bool SettingGrid::is_by_amount() const { return std::ranges::all_of(columns, is_amount); }

}  // namespace gcsim
