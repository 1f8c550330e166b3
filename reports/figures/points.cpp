#include "reports/figures/points.h"

#include <algorithm>

namespace gcsim {

std::optional<Point> point_at(double x, const Estimate& estimate, double unit) {
  if (!estimate.mean) return std::nullopt;
  Point point{x, *estimate.mean / unit};
  if (estimate.low && estimate.high && *estimate.high > *estimate.low) {
    point.error = {std::max(*estimate.low, 0.0) / unit, *estimate.high / unit};
  }
  return point;
}

double peak_of(std::span<const Point> points) { return points.empty() ? 0 : std::ranges::max(points, {}, &Point::y).y; }

}  // namespace gcsim
