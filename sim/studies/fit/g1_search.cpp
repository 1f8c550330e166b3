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
  double gain = 0;
  double marking = 1;  // On the costs as they stand.
};

void move_to(FittedProgram& program, const Place& place) {
  program.dying = place.dying;
  program.survival_scale = place.survival;
  program.live_scale = place.live;
  program.lasting_scale = place.lasting;
  program.lasting_gain = place.gain;
  program.costs.scale(&CostFactors::marking, place.marking);
  program.costs = rounded(program.costs);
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
  // A program may not be able to repeat these at all, and must then still repeat the others.
  const auto bounded = [](double misfit) { return misfit / (1 + misfit / 6); };
  const double sum = of(&RunMeasures::young_collections, 0.12, 3) + of(&RunMeasures::cycles, 0.25, 2) +
                     bounded(of(&RunMeasures::full_collections, 0.25, 3)) +
                     bounded(of(&RunMeasures::mixed_collections, 0.35, 8)) +
                     bounded(of(&RunMeasures::evacuation_failures, 1, 8)) + humongous +
                     miss(logged.promoted.count, simulated.promoted.count, 0.12, as_real(8 * kMiB));
  return sum + (simulated.completed() ? 0 : 1000);
}

// Places that have different amounts of permanent and of passing old objects, within what the log's old regions held.
std::vector<Place> starting_places(const FittedProgram& program, Dying dying) {
  std::vector<double> old;
  double permanent = program.lifetimes.alive_before;
  double lasting_bytes = 0;
  double allocated = 0;
  for (const Interval& interval : program.intervals) {
    const ByLifetime& shares = program.lifetimes.shares[interval.behaviour];
    old.push_back(interval.old);
    permanent += shares[forever] * interval.allocated;
    lasting_bytes += shares[lasting] * interval.allocated;
    allocated += interval.allocated;
  }
  std::ranges::sort(old);
  const double low = old[old.size() / 10];
  const double high = old[old.size() * 19 / 20];
  const double passing = std::max(lasting_bytes / allocated * program.lifetimes.mean[lasting], 1.0);

  std::vector<Place> places{{.dying = dying}};
  // A batch is half grown on average.
  const std::array wanted =
      dying == Dying::together
          ? std::to_array<std::pair<double, double>>(
                {{0.7 * low, 0.5 * high - 0.35 * low}, {0.7 * low, 0.4 * high - 0.3 * low}, {0.3 * low, 0.45 * high}})
          : std::to_array<std::pair<double, double>>(
                {{0.1 * low, 0.8 * low}, {0.5 * low, 0.4 * low}, {0.3 * low, 0.5 * high}});
  for (const auto& [for_good, for_a_while] : wanted) {
    const double live = std::clamp(for_good / std::max(permanent, 1.0), 0.05, 2.0);
    places.push_back(
        {.dying = dying, .live = live, .lasting = std::clamp(for_a_while / (passing * live), 0.01, 100.0)});
  }
  return places;
}

struct Found {
  Place place;
  double misfit = std::numeric_limits<double>::infinity();
  RunMeasures measures{};
};

class OldObjectsSearch {
 public:
  OldObjectsSearch(Engine& engine, const FittedProgram& program, const RunMeasures& logged)
      : engine_(engine), program_(program), logged_(logged) {}

  [[nodiscard]] Found best_of(const std::vector<Place>& places) const {
    std::vector<Trial> trials;
    for (const Place& place : places) {
      FittedProgram changed = program_;
      move_to(changed, place);
      trials.push_back(trial_of(changed));
    }
    const std::vector<TrialResult> results = engine_.evaluate(trials);
    Found best;
    for (std::size_t i = 0; i < places.size(); ++i) {
      const double misfit = misfit_of(logged_, results[i].measures);
      if (misfit < best.misfit) best = {places[i], misfit, results[i].measures};
    }
    return best;
  }

  // The counts jump about, so no slope is trusted: it looks a step each way, and shortens the step if that is no
  // better.
  [[nodiscard]] Found refine(Found found, std::size_t rounds) const {
    constexpr double kGoodEnough = 0.3;
    for (double step = 0.2; rounds > 0 && found.misfit > kGoodEnough; --rounds) {
      std::vector<Place> places{corrected(found, 2 * step), corrected(found, 5 * step)};
      for (const double factor : {1 + step, 1 / (1 + step)}) {
        places.emplace_back(found.place).lasting *= factor;
        places.emplace_back(found.place).survival *= (1 + factor) / 2;
        // G1 starts its cycles earlier the longer they take.
        places.emplace_back(found.place).marking = std::clamp(found.place.marking * factor * factor * factor, 0.3, 3.0);
        // `live` scales what passes too.
        Place& more_for_good = places.emplace_back(found.place);
        more_for_good.live *= factor;
        more_for_good.lasting /= factor;
      }
      if (const Found next = best_of(places); next.misfit < found.misfit) {
        found = next;
      } else {
        step = step > 0.04 ? step * 0.55 : step * 9;
      }
    }
    return found;
  }

 private:
  // Goes a part of the way to the log's promoted bytes and marking times, which follow the program closely.
  [[nodiscard]] Place corrected(const Found& found, double part) const {
    const RunMeasures& simulated = found.measures;
    Place place = found.place;
    place.gain +=
        part * (as_real(logged_.promoted) - as_real(simulated.promoted)) / std::max(as_real(simulated.allocated), 1.0);
    const auto marking_of = [](const RunMeasures& run) {
      return to_seconds(run.cycle_marking) / static_cast<double>(std::max<std::uint64_t>(run.completed_cycles, 1));
    };
    if (marking_of(simulated) > 0 && marking_of(logged_) > 0) {
      place.marking *= std::clamp(1 + part * (marking_of(logged_) / marking_of(simulated) - 1), 0.25, 4.0);
    }
    return place;
  }

  Engine& engine_;
  const FittedProgram& program_;
  const RunMeasures& logged_;
};

}  // namespace

void search_old_objects(Engine& engine, FittedProgram& program, const RunMeasures& logged,
                        std::span<const FittedJvm> last_resorts, const std::function<void()>& refit_costs) {
  // A simulation's time goes by collections, and a round has ten simulations.
  const std::size_t rounds = std::clamp<std::size_t>(60'000 / program.intervals.size(), 4, 30);
  const OldObjectsSearch search(engine, program, logged);
  Found best;
  for (const Dying dying : {Dying::at_random, Dying::in_order, Dying::together}) {
    const Found found = search.refine(search.best_of(starting_places(program, dying)), rounds / 7);
    if (found.misfit < best.misfit) best = found;
  }
  move_to(program, best.place);
  best.place.marking = 1;
  refit_costs();
  best = search.refine(search.best_of({best.place}), rounds - rounds / 7 * 3);

  constexpr double kBadMisfit = 6;
  if (best.misfit > kBadMisfit && !last_resorts.empty()) {
    FittedProgram other = program;
    const OldObjectsSearch other_search(engine, other, logged);
    std::vector<Found> starts;
    for (const FittedJvm& jvm : last_resorts) {
      other.jvm = jvm;
      starts.push_back(other_search.best_of({best.place}));
    }
    const auto start = std::ranges::min_element(starts, {}, &Found::misfit);
    other.jvm = last_resorts[static_cast<std::size_t>(start - starts.begin())];
    if (const Found found = other_search.refine(*start, rounds / 2 + 1); found.misfit < best.misfit / 2) {
      best = found;
      program.jvm = other.jvm;
    }
  }
  move_to(program, best.place);
}

}  // namespace gcsim
