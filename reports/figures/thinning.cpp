#include "reports/figures/thinning.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace gcsim {
namespace {

// Cuts the range of one coordinate into equal parts.
class Slicer {
 public:
  Slicer(std::span<const Point> points, double Point::*coordinate, bool logarithmic, std::size_t parts)
      : coordinate_(coordinate), logarithmic_(logarithmic), parts_(parts) {
    const auto [least, most] = std::ranges::minmax(points, {}, coordinate);
    range_ = {place_of(least), place_of(most)};
  }

  [[nodiscard]] std::size_t part_of(const Point& point) const {
    if (range_.high <= range_.low) return 0;
    const double share = (place_of(point) - range_.low) / (range_.high - range_.low);
    return std::min(static_cast<std::size_t>(share * static_cast<double>(parts_)), parts_ - 1);
  }

 private:
  [[nodiscard]] double place_of(const Point& point) const {
    return logarithmic_ ? std::log(point.*coordinate_) : point.*coordinate_;
  }

  double Point::*coordinate_;
  bool logarithmic_;
  std::size_t parts_;
  Extent range_;
};

std::vector<std::span<const Point>> slices_of(std::span<const Point> points, bool logarithmic) {
  std::vector<std::span<const Point>> slices;
  if (points.empty()) return slices;
  const Slicer slicer(points, &Point::x, logarithmic, kSlices);
  for (auto first = points.begin(); first != points.end();) {
    const std::size_t slice = slicer.part_of(*first);
    const auto end = std::find_if(first, points.end(), [&](const Point& p) { return slicer.part_of(p) != slice; });
    slices.emplace_back(first, end);
    first = end;
  }
  return slices;
}

template <class Order>
Curve edge_of(Curve curve, std::string_view name, Order order) {
  if (curve.points.size() <= 5 * kSlices) return curve;
  Curve edge{curve.title.append(name), curve.mark, curve.pen};
  for (const std::span<const Point> slice : slices_of(curve.points, false)) {
    edge.points.push_back(std::ranges::min(slice, order, &Point::y));
  }
  return edge;
}

}  // namespace

Curve lower_edge(Curve curve) { return edge_of(std::move(curve), " (lows)", std::less{}); }
Curve upper_edge(Curve curve) { return edge_of(std::move(curve), " (peaks)", std::greater{}); }

std::vector<Point> thin_line(std::span<const Point> points, bool logarithmic_x) {
  if (points.size() <= 2 * kSlices) return {points.begin(), points.end()};
  std::vector<const Point*> kept{&points.front()};
  for (const std::span<const Point> slice : slices_of(points, logarithmic_x)) {
    const auto [lowest, highest] = std::ranges::minmax_element(slice, {}, &Point::y);
    kept.push_back(&*std::min(lowest, highest));
    kept.push_back(&*std::max(lowest, highest));
  }
  kept.push_back(&points.back());
  kept.erase(std::unique(kept.begin(), kept.end()), kept.end());
  std::vector<Point> thinned(kept.size());
  std::ranges::transform(kept, thinned.begin(), [](const Point* point) { return *point; });
  return thinned;
}

std::vector<Point> thin_scatter(std::span<const Point> points, bool logarithmic_x, bool logarithmic_y) {
  constexpr std::size_t kColumns = kSlices / 4;
  constexpr std::size_t kRows = 12;
  if (points.size() <= 2 * kSlices) return {points.begin(), points.end()};
  const Slicer columns(points, &Point::x, logarithmic_x, kColumns);
  const Slicer rows(points, &Point::y, logarithmic_y, kRows);
  std::map<std::size_t, Point> cells;
  for (const Point& point : points) {
    Point& kept = cells.try_emplace(columns.part_of(point) * kRows + rows.part_of(point), point).first->second;
    if (point.y > kept.y) kept = point;
  }
  std::vector<Point> thinned;
  thinned.reserve(cells.size());
  for (const auto& [cell, point] : cells) thinned.push_back(point);
  return thinned;
}

std::vector<Box> bars(std::span<const Point> points) {
  std::vector<Box> boxes;
  if (points.empty()) return boxes;
  // Narrow bars overlap a little, since the gaps between them would shimmer.
  const double slice_width = (points.back().x - points.front().x) / kSlices;
  const double half_width = slice_width < 0.25 ? 0.4 : std::max(0.5, slice_width / 2) + slice_width / 6;
  for (const std::span<const Point> slice : slices_of(points, false)) {
    const double middle = (slice.front().x + slice.back().x) / 2;
    const double height = std::ranges::max(slice, {}, &Point::y).y;
    if (height <= 0) continue;
    const Box bar{{middle - half_width, middle + half_width}, Extent{0, height}};
    if (!boxes.empty() && boxes.back().y == bar.y && boxes.back().x.high >= bar.x.low) {
      boxes.back().x.high = bar.x.high;
    } else {
      boxes.push_back(bar);
    }
  }
  return boxes;
}

void add_bars(Panel& panel, std::string title, Fill fill, std::span<const Point> points) {
  panel.boxes.push_back({std::move(title), fill, bars(points)});
  if (slices_of(points, false).size() < points.size()) panel.notes.emplace_back(kThinnedNote);
}

std::vector<Box> bands(std::span<const double> places) {
  std::vector<Box> boxes;
  if (places.empty()) return boxes;
  const double half_width = std::max(0.5, places.back() / kSlices / 2);
  for (const double place : places) {
    if (boxes.empty() || place - half_width > boxes.back().x.high) boxes.push_back({{place - half_width, 0}});
    boxes.back().x.high = place + half_width;
  }
  return boxes;
}

std::vector<std::size_t> spread_indices(std::size_t size, std::size_t count) {
  std::vector<std::size_t> indices(std::min(size, count));
  for (std::size_t i = 1; i < indices.size(); ++i) indices[i] = i * (size - 1) / (indices.size() - 1);
  return indices;
}

}  // namespace gcsim
