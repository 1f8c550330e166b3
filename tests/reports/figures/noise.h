#pragma once

#include <random>
#include <vector>

#include "reports/figures/figure.h"

namespace gcsim {

// Noise between 1 and 2, with one value of 50 and one of 0.01.
inline std::vector<Point> noise_with_spikes() {
  std::mt19937_64 random(1);
  std::vector<Point> points;
  for (int i = 1; i <= 100'000; ++i) points.push_back({1.0 * i, 1 + static_cast<double>(random() % 1000) / 1000});
  points[31'415].y = 50;
  points[77'776].y = 0.01;
  return points;
}

}  // namespace gcsim
