#pragma once

#include <functional>
#include <span>
#include <vector>

namespace gcsim {

struct Unknown {
  double start;
  double least;
  double most;
  double first_step;
};

struct Minimum {
  std::vector<double> place;
  double value;
};

// The least value found in about so many evaluations. The function may jump, and needs no derivative.
Minimum minimise(const std::function<double(std::span<const double>)>& function, std::span<const Unknown> unknowns,
                 int evaluations);

}  // namespace gcsim
