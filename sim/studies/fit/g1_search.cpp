#include "sim/studies/fit/g1_search.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <vector>

#include "sim/studies/fit/fitted_trial.h"

namespace gcsim {
namespace {

// The part of a program that the search changes.
struct Place {
  Dying dying = Dying::at_random;
  double survival = 1;
  double live = 1;
  double lasting = 1;
};

void move_to(FittedProgram& program, const Place& place) {
  program.dying = place.dying;
  program.survival_scale = place.survival;
  program.live_scale = place.live;
  program.lasting_scale = place.lasting;
}

// Each difference counts in units of what it may be. `slack` keeps small counts from weighing much.
double misfit_of(const RunMeasures& logged, const RunMeasures& simulated) {
  const auto miss = [](std::uint64_t real, std::uint64_t fitted, double tolerance, double slack) {
    const auto a = static_cast<double>(real);
    const auto b = static_cast<double>(fitted);
    return square((a - b) / (tolerance * (std::sqrt((a + slack) * (b + slack)))));
  };
  const auto of = [&](std::uint64_t RunMeasures::*count, double tolerance, double slack) {
    return miss(logged.*count, simulated.*count, tolerance, slack);
  };
  const double humongous = logged.humongous_allocations ? miss(*logged.humongous_allocations,
                                                               simulated.humongous_allocations.value_or(0), 0.3, 3)
                                                        : 0;
  const double sum = of(&RunMeasures::young_collections, 0.12, 3) + of(&RunMeasures::cycles, 0.25, 2) +
                     of(&RunMeasures::full_collections, 0.3, 3) + of(&RunMeasures::mixed_collections, 0.4, 8) +
                     of(&RunMeasures::evacuation_failures, 1, 8) + humongous +
                     miss(logged.promoted.count, simulated.promoted.count, 0.12, as_real(8 * kMiB));
  return sum + (simulated.completed() ? 0 : 1000);
}

class OldObjectsSearch {
 public:
  OldObjectsSearch(Engine& engine, const FittedProgram& program, const RunMeasures& logged)
      : engine_(engine), program_(program), logged_(logged) {}

  // Returns whether one of them is better than all before.
  bool try_all(const std::vector<Place>& places) {
    std::vector<Trial> trials;
    FittedProgram changed = program_;
    for (const Place& place : places) {
      move_to(changed, place);
      trials.push_back(trial_of(changed));
    }
    trials_ += trials.size();
    const std::vector<TrialResult> results = engine_.evaluate(trials);
    bool improved = false;
    for (std::size_t i = 0; i < places.size(); ++i) {
      const double misfit = misfit_of(logged_, results[i].measures);
      if (misfit >= least_) continue;
      least_ = misfit;
      best_ = places[i];
      improved = true;
    }
    return improved;
  }

  // The counts jump about, so no slope is trusted: it looks a step each way, and shortens the step if that is no
  // better.
  void refine(std::size_t most_trials) {
    constexpr double kGoodEnough = 0.3;
    for (double step = 0.2; trials_ < most_trials && least_ > kGoodEnough;) {
      std::vector<Place> places;
      for (const auto& [scale, stride] :
           {std::pair{&Place::lasting, 1.5}, {&Place::live, 0.6}, {&Place::survival, 0.5}}) {
        for (const double factor : {1 + stride * step, 1 / (1 + stride * step)})
          places.emplace_back(best_).*scale *= factor;
      }
      if (!try_all(places)) step = step > 0.03 ? step * 0.55 : 0.27;
      ++trials_;  // Those that are remembered cost nothing, but the search must end.
    }
  }

  void forget() { least_ = std::numeric_limits<double>::infinity(); }
  [[nodiscard]] Place best() const { return best_; }

 private:
  Engine& engine_;
  const FittedProgram& program_;
  const RunMeasures& logged_;
  Place best_;
  double least_ = std::numeric_limits<double>::infinity();
  std::size_t trials_ = 0;
};

}  // namespace

void search_old_objects(Engine& engine, FittedProgram& program, const RunMeasures& logged,
                        const std::function<void()>& refit_costs) {
  constexpr std::size_t kCollectionsInAll = 400'000;
  std::vector<Place> places;
  for (const Dying dying : {Dying::at_random, Dying::in_order, Dying::together}) {
    for (const auto& [live, lasting] : {std::pair{1.0, 1.0}, {0.75, 1.0}, {0.4, 2.5}, {1.0, 1.5}}) {
      places.push_back({.dying = dying, .live = live, .lasting = lasting});
    }
  }
  OldObjectsSearch search(engine, program, logged);
  search.try_all(places);
  move_to(program, search.best());
  refit_costs();
  search.forget();
  search.try_all({search.best()});
  search.refine(std::clamp<std::size_t>(kCollectionsInAll / program.intervals.size(), 30, 80));
  move_to(program, search.best());
}

}  // namespace gcsim
