#include "reports/figures/columns.h"

#include <algorithm>

namespace gcsim {

std::optional<double> sum_of(const CsvRow& row, std::initializer_list<std::string_view> columns, double unit) {
  std::optional<double> sum;
  for (const std::string_view column : columns) {
    if (const std::optional<double> value = row.number(column)) sum = sum.value_or(0) + *value / unit;
  }
  return sum;
}

std::vector<Point> megabytes_by_collection(std::span<const CsvRow> rows, std::string_view column) {
  return points_of(rows, "gc", 1, [&](const CsvRow& row) { return megabytes(row, column); });
}

PlotAxis time_axis(std::span<const CsvRow> rows) {
  const double first = sum_of(rows.front(), {"start_ns"}, kNanosPerSecond).value_or(0);
  const double last = sum_of(rows.back(), {"start_ns", "pause_ns"}, kNanosPerSecond).value_or(0);
  const double length = last - first;
  return {.label = "Time (s)", .min = rows.size() > 1 && first > 2 * length ? first - length / 50 : 0};
}

double peak_of(std::span<const Point> points) { return points.empty() ? 0 : std::ranges::max(points, {}, &Point::y).y; }

}  // namespace gcsim
