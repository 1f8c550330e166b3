#pragma once

// From a table's columns to a figure's points. A real log leaves cells empty, and those rows are passed over.

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "reports/figures/figure.h"
#include "reports/tables/csv.h"

namespace gcsim {

inline constexpr double kBytesPerMegabyte = 1024 * 1024;
inline constexpr double kNanosPerMillisecond = 1e6;
inline constexpr double kNanosPerSecond = 1e9;

// The sum of the cells that have a value, divided by `unit`.
std::optional<double> sum_of(const CsvRow& row, std::initializer_list<std::string_view> columns, double unit = 1);

inline std::optional<double> megabytes(const CsvRow& row, std::string_view column) {
  return sum_of(row, {column}, kBytesPerMegabyte);
}

// `y` gives a row's value, if it has one.
template <class Y>
std::vector<Point> points_of(std::span<const CsvRow> rows, std::string_view x_column, double x_unit, Y y) {
  std::vector<Point> points;
  for (const CsvRow& row : rows) {
    const std::optional<double> value = y(row);
    const std::optional<double> x = value ? row.number(x_column) : std::nullopt;
    if (value && x) points.push_back({*x / x_unit, *value});
  }
  return points;
}

std::vector<Point> megabytes_by_collection(std::span<const CsvRow> rows, std::string_view column);

// The seconds since the JVM's start, for rows with a `start_ns`. It begins at 0, unless the rows begin late.
PlotAxis time_axis(std::span<const CsvRow> rows);

// 0 if there are none.
double peak_of(std::span<const Point> points);

}  // namespace gcsim
