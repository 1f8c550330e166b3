#include "reports/figures/points.h"

#include <algorithm>

namespace gcsim {

double peak_of(std::span<const Point> points) { return points.empty() ? 0 : std::ranges::max(points, {}, &Point::y).y; }

}  // namespace gcsim
