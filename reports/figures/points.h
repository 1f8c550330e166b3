#pragma once

// From a table's columns to a figure's points. A real log leaves cells empty, and those rows are passed over.

#include <optional>
#include <span>
#include <vector>

#include "reports/figures/figure.h"
#include "reports/measures/intervals.h"
#include "reports/tables/stored_table.h"
#include "reports/text/readable.h"

namespace gcsim {

// The sum of the cells that have a value, divided by `unit`.
template <class View, class... Columns>
std::optional<double> sum_of(const View& row, double unit, Columns... columns) {
  std::optional<double> sum;
  for (const std::optional<double> value : {row.number(columns)...}) {
    if (value) sum = sum.value_or(0) + *value / unit;
  }
  return sum;
}

template <class Row>
std::optional<double> megabytes(const StoredRow<Row>& row, auto column) {
  return sum_of(row, kBytesPerMegabyte, column);
}

// `y` gives a row's value, if it has one.
template <class Row, class X, class Y>
std::vector<Point> points_of(std::span<const StoredRow<Row>> rows, Column<Row, X> x_column, double x_unit, Y y) {
  std::vector<Point> points;
  points.reserve(rows.size());
  for (const StoredRow<Row>& row : rows) {
    const std::optional<double> value = y(row);
    const std::optional<double> x = value ? row.number(x_column) : std::nullopt;
    if (value && x) points.push_back({*x / x_unit, *value});
  }
  return points;
}

template <class Row, class X, class Y>
std::vector<Point> megabytes_by(std::span<const StoredRow<Row>> rows, Column<Row, X> x, Column<Row, Y> y) {
  return points_of(rows, x, 1, [&](const StoredRow<Row>& row) { return megabytes(row, y); });
}

// The seconds since the JVM's start. It begins at 0, unless the rows begin late.
template <class Row>
PlotAxis time_axis(std::span<const StoredRow<Row>> rows, Column<Row, Duration> start, Column<Row, Duration> pause) {
  const double first = sum_of(rows.front(), kNanosPerSecond, start).value_or(0);
  const double length = sum_of(rows.back(), kNanosPerSecond, start, pause).value_or(0) - first;
  return {.label = "Time (s)", .min = rows.size() > 1 && first > 2 * length ? first - length / 50 : 0};
}

inline PlotAxis collection_axis() { return {.label = "Collection", .whole = true}; }

// At `x`, a mean and its confidence interval, which is cut off at 0. None without a mean.
std::optional<Point> point_at(double x, const Estimate& estimate, double unit = 1);

// 0 if there are none.
double peak_of(std::span<const Point> points);

}  // namespace gcsim
