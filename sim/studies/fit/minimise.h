#pragma once

#include <cstddef>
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

// Where `minimise` is likely to evaluate its function next, when that has had these values so far. The first place is
// certain. The others follow if each new value is worse than all before it, as most are.
std::vector<std::vector<double>> places_ahead(std::span<const double> values_so_far, std::span<const Unknown> unknowns,
                                              int evaluations, std::size_t most_places);

}  // namespace gcsim
