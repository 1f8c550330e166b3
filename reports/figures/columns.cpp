#include "reports/figures/columns.h"

#include <algorithm>

namespace gcsim {

std::vector<std::span<const CsvRow>> stretches(std::span<const CsvRow> rows,
                                               std::initializer_list<std::string_view> columns) {
  std::vector<std::span<const CsvRow>> found;
  for (auto first = rows.begin(); first != rows.end();) {
    const auto end = std::find_if(first, rows.end(), [&](const CsvRow& row) {
      return std::ranges::any_of(columns,
                                 [&](std::string_view column) { return row.text(column) != first->text(column); });
    });
    found.emplace_back(first, end);
    first = end;
  }
  return found;
}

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

double peak_of(std::span<const Point> points) { return points.empty() ? 0 : std::ranges::max(points, {}, &Point::y).y; }

StackedBars::StackedBars(std::string x_label, std::vector<Boxes> parts)
    : panel_{.x = {std::move(x_label)}, .y = {}, .boxes = std::move(parts), .height = 0} {}

void StackedBars::add(std::string name, std::span<const double> lengths) {
  double end = 0;
  for (std::size_t i = 0; i < lengths.size(); end += lengths[i++]) {
    if (lengths[i] <= 0) continue;
    panel_.boxes[i].boxes.push_back({{end, end + lengths[i]}, bar_in_row(panel_.y.categories.size())});
  }
  panel_.y.categories.push_back(std::move(name));
  panel_.height += kRowHeight;
}

bool StackedBars::has_length() const {
  return std::ranges::any_of(panel_.boxes, [](const Boxes& part) { return !part.boxes.empty(); });
}

}  // namespace gcsim
