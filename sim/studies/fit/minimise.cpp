#include "sim/studies/fit/minimise.h"

#include <algorithm>
#include <exception>
#include <limits>
#include <memory>

#include <nlopt.h>

namespace gcsim {
namespace {

// NLopt is C: nothing may be thrown through it, and after a search that ends on rounding errors it returns no result.
struct Search {
  const std::function<double(std::span<const double>)>& function;
  Minimum best;
  nlopt_opt optimiser = nullptr;
  std::exception_ptr failure{};
};

double evaluate(unsigned count, const double* place, double* /*gradient*/, void* data) {
  Search& search = *static_cast<Search*>(data);
  try {
    const double value = search.function({place, count});
    if (value < search.best.value) search.best = {{place, place + count}, value};
    return value;
  } catch (...) {
    search.failure = std::current_exception();
    nlopt_force_stop(search.optimiser);
    return search.best.value;
  }
}

}  // namespace

Minimum minimise(const std::function<double(std::span<const double>)>& function, std::span<const Unknown> unknowns,
                 int evaluations) {
  Search search{function, {{}, std::numeric_limits<double>::max()}};
  std::vector<double> least;
  std::vector<double> most;
  std::vector<double> steps;
  for (const Unknown& unknown : unknowns) {
    search.best.place.push_back(std::clamp(unknown.start, unknown.least, unknown.most));
    least.push_back(unknown.least);
    most.push_back(unknown.most);
    steps.push_back(std::min(unknown.first_step, (unknown.most - unknown.least) / 3));
  }
  // BOBYQA follows a smooth valley in few steps; Subplex then gets past the jumps that stop it.
  for (const nlopt_algorithm method : {NLOPT_LN_BOBYQA, NLOPT_LN_SBPLX}) {
    const std::unique_ptr<nlopt_opt_s, void (*)(nlopt_opt)> optimiser(nlopt_create(method, unknowns.size()),
                                                                      nlopt_destroy);
    search.optimiser = optimiser.get();
    nlopt_set_min_objective(search.optimiser, evaluate, &search);
    nlopt_set_lower_bounds(search.optimiser, least.data());
    nlopt_set_upper_bounds(search.optimiser, most.data());
    nlopt_set_initial_step(search.optimiser, steps.data());
    nlopt_set_xtol_abs1(search.optimiser, 1e-3);
    nlopt_set_maxeval(search.optimiser, std::max(evaluations / 2, 1));
    // BOBYQA rescales, so its best place can be a rounding error out of bounds, where NLopt would refuse to start.
    std::vector<double> place = search.best.place;
    for (std::size_t i = 0; i < place.size(); ++i) place[i] = std::clamp(place[i], least[i], most[i]);
    double value = 0;
    nlopt_optimize(search.optimiser, place.data(), &value);
    if (search.failure) std::rethrow_exception(search.failure);
  }
  return search.best;
}

}  // namespace gcsim
