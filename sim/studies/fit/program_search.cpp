#include "sim/studies/fit/program_search.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <vector>

#include "sim/studies/fit/fitted_trial.h"
#include "sim/studies/fit/fitted_workload.h"
#include "sim/studies/fit/minimise.h"

namespace gcsim {
namespace {

using Correction = double Corrections::*;

// In objects allocated, or work that takes as long. It is counted and not timed, so that every host finds the same.
constexpr double kMostWork = 1.5e8;
constexpr double kMostWorkUnderG1 = 3.2e8;  // Its measure of work errs on the high side.
constexpr double kWorkOfPause = 80;
constexpr double kWorkOfG1Pause = 120;
constexpr double kWorkOfStealing = 0.5;  // It grows with the cube of the number of workers.
constexpr double kWorkOfScanningGigabyte = 1500;
constexpr double kWorkOfMarkingGigabyte = 20'000;
constexpr double kWorkOfCopyingObject = 1.5;
constexpr double kWorkOfSharingObject = 0.12;  // For each worker, as those without one look for it.
constexpr double kWorkOfMarkingObject = 0.5;

constexpr double kLeastCorrection = 0.01;
// Runs that ran out of memory, or were given up, are worse than any other.
constexpr double kMisfitOfFailure = 1e4;

bool has_failed(const TrialResult& result) { return result.was_cut_off || !result.measures.completed(); }

// How far each figure is from the log's, in units of what it may be. `slack` keeps small figures from weighing much.
std::vector<double> misses_of(const RunMeasures& logged, const RunMeasures& simulated) {
  const auto miss = [](std::uint64_t real, std::uint64_t fitted, double tolerance, double slack) {
    const auto a = static_cast<double>(real);
    const auto b = static_cast<double>(fitted);
    return (b - a) / (tolerance * std::sqrt((a + slack) * (b + slack)));
  };
  const auto of = [&](std::uint64_t RunMeasures::*count, double tolerance, double slack) {
    return miss(logged.*count, simulated.*count, tolerance, slack);
  };
  // A program may not be able to repeat these at all, and must then still repeat the others.
  const auto bounded = [](double each, double most) { return each / std::sqrt(1 + square(each / most)); };
  const bool both_show_live = logged.full_collections > 0 && simulated.full_collections > 0;
  std::vector<double> misses{of(&RunMeasures::young_collections, 0.1, 3),
                             miss(logged.promoted.count, simulated.promoted.count, 0.1,
                                  logged.has_regions ? as_number(8 * kMiB) : as_number(logged.survived / 1000 + kKiB)),
                             bounded(of(&RunMeasures::cycles, 0.2, 2), 4),
                             bounded(of(&RunMeasures::full_collections, 0.2, 3), 4)};
  if (logged.has_regions) {
    misses.push_back(bounded(of(&RunMeasures::mixed_collections, 0.35, 8), 2));
    misses.push_back(bounded(of(&RunMeasures::evacuation_failures, 1, 8), 2));
    if (logged.humongous_allocations)
      misses.push_back(miss(*logged.humongous_allocations, simulated.humongous_allocations.value_or(0), 0.3, 3));
  } else {
    misses.push_back(bounded(miss(logged.survived.count, simulated.survived.count, 0.6, as_number(kMiB)), 2));
    misses.push_back(bounded(both_show_live ? miss(logged.mean_left_after_full().count,
                                                   simulated.mean_left_after_full().count, 0.25, as_number(kKiB))
                                            : 0,
                             2));
  }
  return misses;
}

// Programs that have different amounts of permanent and of passing old objects, within what G1's old regions held.
std::vector<FittedProgram> starts_under_g1(FittedProgram program, Dying dying) {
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

  program.lifetimes.dying = dying;
  std::vector<FittedProgram> starts{program};
  // A batch is half grown on average.
  const std::array wanted =
      dying == Dying::together
          ? std::to_array<std::pair<double, double>>(
                {{0.7 * low, 0.5 * high - 0.35 * low}, {0.7 * low, 0.4 * high - 0.3 * low}, {0.3 * low, 0.45 * high}})
          : std::to_array<std::pair<double, double>>(
                {{0.1 * low, 0.8 * low}, {0.5 * low, 0.4 * low}, {0.3 * low, 0.5 * high}});
  for (const auto& [for_good, for_a_while] : wanted) {
    Corrections& corrections = starts.emplace_back(program).corrections;
    corrections.permanent = std::clamp(for_good / std::max(permanent, 1.0), 0.05, 2.0);
    corrections.lasting_life = std::clamp(for_a_while / passing, kLeastCorrection, 100.0);
  }
  return starts;
}

struct Tried {
  FittedProgram program;
  RunMeasures measures;
  bool failed = false;
  std::vector<double> misses;
  double misfit = 0;
};

const Tried& best_of(const std::vector<Tried>& tried) { return *std::ranges::min_element(tried, {}, &Tried::misfit); }

class ProgramSearch {
 public:
  ProgramSearch(Engine& engine, const FittedProgram& program, const RunMeasures& logged)
      : engine_(engine), logged_(logged), is_of_g1_(program.is_of_g1()), kept_size_(workload_of(program).kept_size) {
    const auto has = [&](LifetimeKind kind) {
      return std::ranges::any_of(program.lifetimes.shares, [&](const ByLifetime& each) { return each[kind] > 0; });
    };
    corrections_ = {&Corrections::survival, &Corrections::lasting_life};
    if (has(forever) || program.lifetimes.alive_before > 0) corrections_.push_back(&Corrections::permanent);
    if (has(leaking)) corrections_.push_back(&Corrections::leak);
    if (is_of_g1_) {
      // G1 starts its cycles earlier the longer they take.
      corrections_.insert(corrections_.end(), {&Corrections::promotion, &Corrections::marking});
    } else {
      corrections_.insert(corrections_.end(), {&Corrections::passing, &Corrections::medium_life});
    }
  }

  std::vector<Tried> simulate(std::vector<FittedProgram> programs) {
    std::vector<Trial> trials(programs.size());
    std::ranges::transform(programs, trials.begin(), trial_of);
    const std::vector<TrialResult> results = engine_.evaluate(trials);
    std::vector<Tried> tried;
    for (std::size_t i = 0; i < programs.size(); ++i) {
      const RunMeasures& measures = results[i].measures;
      Tried& each = tried.emplace_back(
          Tried{std::move(programs[i]), measures, has_failed(results[i]), misses_of(logged_, measures)});
      each.misfit = misfit_of(logged_, results[i]) + implausibility(each.program.corrections);
      if (!is_of_g1_) each.misfit += misfit_of_pauses(logged_, measures);
      count_work(each);
    }
    return tried;
  }

  // Gauss-Newton steps within a reach that shrinks when they fail. The counts jump about, so the slopes are taken over
  // long steps, and any trial that is better than the last place counts. It ends at that share of all work.
  Tried refine(Tried best, double share_of_work) {
    const double good_enough = is_of_g1_ ? 0.3 : 0.05;
    // A short log would be searched far longer than helps.
    const unsigned most_rounds = share_of_work < 1 ? 4 : 12;
    double reach = 0.4;
    for (unsigned round = 0, in_vain = 0;
         round < most_rounds && best.misfit > good_enough && has_work_left(share_of_work); ++round) {
      std::vector<Tried> tried = best.failed ? with_less_alive(best) : step_from(best, reach, round);
      const Tried& next = best_of(tried);
      in_vain = next.misfit < 0.9 * best.misfit ? 0 : in_vain + 1;
      if (in_vain > 0) reach = reach > 0.03 ? reach * 0.45 : reach * 23;
      if (next.misfit < best.misfit || best.failed) best = next;
      if (best.misfit < 0.25 * in_vain || (best.misfit < 2 && !is_of_g1_ && in_vain > 1)) break;
    }
    return best;
  }

  [[nodiscard]] FittedProgram with_costs_of_log(const Tried& tried) const {
    FittedProgram program = tried.program;
    if (!tried.failed) scale_costs(program, logged_, tried.measures);
    return program;
  }

 private:
  // Where the counts cannot choose, the fitted lifetimes stay.
  [[nodiscard]] double implausibility(const Corrections& corrections) const {
    double sum = 0;
    for (const Correction each : corrections_) sum += square(corrections.*each - 1) / corrections.*each;
    return is_of_g1_ ? 0 : 0.5 * sum;
  }

  void count_work(const Tried& tried) {
    const RunMeasures& run = tried.measures;
    const JvmSetup& setup = tried.program.jvm.setup;
    const double gigabytes = as_number(setup.geometry.old.max) / as_number(kGiB);
    const double workers = setup.flags.parallel_gc_threads;
    const double each_pause =
        (is_of_g1_ ? kWorkOfG1Pause : kWorkOfPause) + kWorkOfStealing * workers * workers * workers;
    const auto evacuations = static_cast<double>(run.young_collections + run.mixed_collections);
    const auto markings = static_cast<double>(run.full_collections + run.cycles);
    // A run that was cut off does not say how many it allocated.
    objects_ = std::max(objects_, static_cast<double>(run.allocated_objects));
    const double sharing = kWorkOfSharingObject * workers;
    const double each_mark = kWorkOfMarkingObject + (setup.has_part(part::kParallelOld) ? sharing : 0);
    const double work = objects_ +
                        ((kWorkOfCopyingObject + sharing) * as_number(run.survived + run.promoted) +
                         each_mark * as_number(run.marked)) /
                            as_number(kept_size_) +
                        evacuations * (each_pause + (is_of_g1_ ? 0 : kWorkOfScanningGigabyte * gigabytes)) +
                        markings * (each_pause + kWorkOfMarkingGigabyte * gigabytes);
    work_ += work;
    ++runs_;
  }

  [[nodiscard]] bool has_work_left(double share) const {
    return work_ + work_ / runs_ * static_cast<double>(corrections_.size()) <
           share * (is_of_g1_ ? kMostWorkUnderG1 : kMostWork);
  }

  std::vector<Tried> with_less_alive(const Tried& from) {
    std::vector<FittedProgram> programs;
    for (const double factor : {0.97, 0.92, 0.85, 0.7}) {
      Corrections& corrections = programs.emplace_back(from.program).corrections;
      for (const Correction each : {&Corrections::lasting_life, &Corrections::permanent, &Corrections::leak})
        corrections.*each *= factor;
    }
    std::vector<Tried> tried = simulate(std::move(programs));
    if (tried.back().failed) tried.erase(tried.begin(), tried.end() - 1);
    return tried;
  }

  [[nodiscard]] Corrections changed(Corrections corrections, std::span<const double> by) const {
    for (std::size_t i = 0; i < by.size(); ++i) {
      double& value = corrections.*corrections_[i];
      value = std::max(value * (1 + by[i]), kLeastCorrection);
    }
    return corrections;
  }

  std::vector<Tried> step_from(const Tried& from, double reach, unsigned round) {
    const std::size_t count = corrections_.size();
    const auto moved = [&](FittedProgram program, std::span<const double> by) {
      program.corrections = changed(program.corrections, by);
      return program;
    };
    // Downwards first, where the heap cannot run out.
    const double step = round % 2 == 0 ? -reach / 3 : reach / 3;
    std::vector<FittedProgram> programs;
    for (std::size_t i = 0; i < count; ++i) {
      std::vector<double> by(count);
      by[i] = step;
      programs.push_back(moved(from.program, by));
    }
    std::vector<Tried> tried = simulate(std::exchange(programs, {}));

    const auto expected_misfit = [&](std::span<const double> by) {
      double sum = implausibility(changed(from.program.corrections, by));
      for (std::size_t miss = 0; miss < from.misses.size(); ++miss) {
        double expected = from.misses[miss];
        for (std::size_t i = 0; i < count; ++i) {
          if (!tried[i].failed) expected += (tried[i].misses[miss] - from.misses[miss]) * by[i] / step;
        }
        sum += square(expected);
      }
      // Long steps are the less to be trusted.
      for (std::size_t i = 0; i < count; ++i)
        sum += from.misfit * (tried[i].failed ? 100 : 0.05) * square(by[i] / reach);
      return sum;
    };
    const std::vector<Unknown> unknowns(count, {.start = 0, .least = -reach, .most = reach, .first_step = reach / 4});
    const std::vector<double> whole = minimise(expected_misfit, unknowns, 400).place;
    // Times steer every collector but Serial. G1's marking is searched, so its costs stay.
    const FittedProgram timed = is_of_g1_ ? from.program : with_costs_of_log(from);
    for (const double part : {1.0, 0.5, 1.5, 0.25}) {
      std::vector<double> by = whole;
      for (double& each : by) each *= part;
      programs.push_back(moved(timed, by));
      if (programs.size() < 2) continue;
      for (Tried& each : simulate(std::exchange(programs, {}))) tried.push_back(std::move(each));
      if (best_of(tried).misfit < from.misfit / 2) break;
    }
    return tried;
  }

  Engine& engine_;
  const RunMeasures& logged_;
  bool is_of_g1_;
  Bytes kept_size_;
  std::vector<Correction> corrections_;  // Those that are searched.
  double work_ = 0;
  double runs_ = 0;
  double objects_ = 0;  // In a run.
};

}  // namespace

double misfit_of(const RunMeasures& logged, const TrialResult& simulated) {
  const std::vector<double> misses = misses_of(logged, simulated.measures);
  return std::inner_product(misses.begin(), misses.end(), misses.begin(), has_failed(simulated) ? kMisfitOfFailure : 0);
}

double misfit_of_pauses(const RunMeasures& logged, const RunMeasures& simulated) {
  constexpr double kTolerance = 0.2;
  const double real = to_seconds(logged.paused);
  const double fitted = to_seconds(simulated.paused);
  return real * fitted > 0 ? square((fitted - real) / kTolerance) / (real * fitted) : 0;
}

void search_program(Engine& engine, FittedProgram& program, const RunMeasures& logged) {
  ProgramSearch search(engine, program, logged);
  if (program.is_of_g1() && program.lifetimes.live_set_is_known) {
    std::vector<Tried> found;
    for (const Dying dying : {Dying::at_random, Dying::in_order, Dying::together}) {
      const Tried start = best_of(search.simulate(starts_under_g1(program, dying)));
      found.push_back(search.refine(start, 0.12 * static_cast<double>(found.size() + 1)));
    }
    program = search.with_costs_of_log(best_of(found));
  }
  program = search.refine(search.simulate({program}).front(), 1).program;
}

}  // namespace gcsim
