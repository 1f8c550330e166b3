#include "sim/studies/fit/fit.h"

#include <algorithm>
#include <array>

#include <boost/math/statistics/linear_regression.hpp>
#include <fmt/format.h>

#include "model/base/input_error.h"
#include "reports/measures/run_meter.h"
#include "reports/text/readable.h"
#include "sim/logs/replay/log_replay.h"
#include "sim/scenario/scenario_file.h"
#include "sim/studies/fit/fitted_part.h"
#include "sim/studies/fit/fitted_trial.h"
#include "sim/studies/fit/fitted_workload.h"
#include "sim/studies/fit/g1_options.h"
#include "sim/studies/fit/miniature.h"
#include "sim/studies/fit/outside_causes.h"
#include "sim/studies/fit/program_search.h"
#include "sim/studies/fit/scenario_text.h"

namespace gcsim {
namespace {

// In one search. A simulation's time goes by collections.
constexpr std::size_t kCollectionsToSimulate = 20'000;

TrialResult simulate(Engine& engine, const FittedProgram& program) {
  const Trial trial = trial_of(program);
  return engine.evaluate({&trial, 1}).front();
}

// From the end of what the log does not show to the end of the last collection.
ComparedRun compared_part(const TrialResult& simulated) {
  const Duration start = simulated.warm_up ? simulated.warm_up->last_collection_end : Duration{};
  return {simulated.measures, std::max(simulated.measures.last_collection_end, start) - start};
}

// Of all that passed through eden.
double tlab_waste_share(const TrialResult& simulated) {
  const RunMeasures warm_up = simulated.warm_up.value_or(RunMeasures{});
  return as_number(warm_up.tlabs.waste() + simulated.measures.tlabs.waste()) /
         std::max(as_number(warm_up.freed_in_eden + simulated.measures.freed_in_eden), 1.0);
}

// What the fixed part of a young pause takes, in seconds.
double fixed_part_of_pauses(const LoggedRun& run) {
  std::vector<double> copied;
  std::vector<double> lengths;
  for (const LoggedCollection& each : run.collections) {
    if (!each.is_completed_young()) continue;
    copied.push_back(as_number(each.young.after + each.promoted()));
    lengths.push_back(to_seconds(each.length));
  }
  const double mean_length = boost::math::statistics::mean(lengths);
  double fixed = mean_length;
  if (std::ranges::min(copied) < std::ranges::max(copied)) {
    fixed = boost::math::statistics::simple_ordinary_least_squares(copied, lengths).first;
  }
  // Where the volumes vary little, the line's slope is noise; copying is taken to be at least half of a pause.
  return std::clamp(fixed, mean_length / 20, mean_length / 2);
}

// The defaults, for objects of the size that real programs have.
CostChoice first_costs(const FittedProgram& program) {
  constexpr Bytes kUsualObject{48};
  CostChoice costs{CostSource::fit, {.objects = as_number(workload_of(program).kept_size) / as_number(kUsualObject)}};
  costs.entry(&CostTable::jvm_start) = Picoseconds{};
  costs.entry(&CostTable::cold_start) = Picoseconds{};  // A log cannot tell it from a pause's fixed part.
  return costs;
}

// Shares a young pause between its fixed part and the rest as the log does, and leaves its length as it is.
void share_young_pause(FittedProgram& program, const LoggedRun& run, const RunMeasures& logged,
                       const RunMeasures& simulated) {
  const auto mean_of = [](const RunMeasures& measures) {
    return to_seconds(measures.in_young_collections) / std::max(static_cast<double>(measures.young_collections), 1.0);
  };
  const double fixed = 1e-12 * as_number(program.cost_table().young_pause);
  const double mean = mean_of(simulated);
  if (mean <= fixed || mean_of(logged) == 0) return;
  const double wanted = mean * std::min(fixed_part_of_pauses(run) / mean_of(logged), 0.5);
  program.costs.scale(&CostFactors::young_fixed, wanted / fixed);
  for (const CostFactor rest : {&CostFactors::copying, &CostFactors::paging}) {
    program.costs.scale(rest, (mean - wanted) / (mean - fixed));
  }
}

// Many threads allocate faster than the default cost lets the scenario's one.
bool outruns_allocation_cost(const FittedProgram& program) {
  double real = 0;
  double modelled = 0;
  for (const Interval& interval : program.intervals) {
    real += interval.seconds;
    modelled += std::max(interval.seconds, seconds_to_allocate(interval.allocated, CostTable{}));
  }
  return real > 0 && modelled > 1.02 * real;
}

// Where in eden a burst begins can decide between a failed promotion, a lock-in and neither. The scenario drifts from
// the log by a little with each collection, so a poor fit may only need its later phases moved.
void correct_delay(Engine& engine, FittedProgram& program, const RunMeasures& logged) {
  constexpr std::array kSixteenthsOfEden{0, 1, -1, 2, -2, 3, -3};
  if (program.phases.size() == 1 || kSixteenthsOfEden.size() * program.intervals.size() > kCollectionsToSimulate)
    return;
  const auto fails_alike = [&](const RunMeasures& simulated) {
    return (simulated.promotion_failures > 0) == (logged.promotion_failures > 0);
  };
  const RunMeasures undelayed = simulate(engine, program).measures;
  if (fails_alike(undelayed) && !judge_fit(logged, undelayed, program.jvm.setup.collector)) return;

  std::vector<double> delays;
  std::vector<Trial> trials;
  for (const int sixteenths : kSixteenthsOfEden) {
    program.delay = delays.emplace_back(program.mean_eden() * sixteenths / 16);
    trials.push_back(trial_of(program));
  }
  const auto misfit = [&](const TrialResult& result) {
    return misfit_of(logged, result) + (fails_alike(result.measures) ? 0 : 1);
  };
  const std::vector<TrialResult> results = engine.evaluate(trials);
  program.delay = delays[static_cast<std::size_t>(std::ranges::min_element(results, {}, misfit) - results.begin())];
}

void correct_by_simulation(Engine& engine, FittedProgram& program, const LoggedRun& run, const RunMeasures& logged) {
  for (const bool is_first : {true, false}) {
    const TrialResult simulated = simulate(engine, program);
    program.allocation_scale = 1 - tlab_waste_share(simulated);
    if (is_first) share_young_pause(program, run, logged, simulated.measures);
    scale_costs(program, logged, simulated.measures);
  }
  search_program(engine, program, logged);
  if (!run.dialect().has_regions) correct_delay(engine, program, logged);
}

// The search may have been in miniature, so the pauses can still be off. Other costs can change the counts in turn.
// Returns the run of the program that is kept.
TrialResult correct_pauses(Engine& engine, FittedProgram& program, const RunMeasures& logged) {
  constexpr double kNearEnough = 0.1;
  const auto misfit = [&](const TrialResult& result) {
    return misfit_of(logged, result) + misfit_of_pauses(logged, result.measures);
  };
  TrialResult simulated = simulate(engine, program);
  if (misfit_of_pauses(logged, simulated.measures) < kNearEnough) return simulated;
  FittedProgram timed = program;
  scale_costs(timed, logged, simulated.measures);
  TrialResult again = simulate(engine, timed);
  if (misfit(again) >= misfit(simulated)) return simulated;
  program = std::move(timed);
  return again;
}

std::vector<std::string> unknowns_of(const LoggedRun& run, const FittedProgram& program) {
  std::vector<std::string> unknowns{
      "Objects' sizes, links, references and threads. The scenario has one thread and objects without links, so it "
      "says nothing of TLABs, cards, fragmentation or another layout of objects.",
      "Lifetimes much shorter than eden, which matter if the young generation is made smaller."};
  if (program.jvm.workers_are_guessed) {
    unknowns.push_back(
        fmt::format("The number of GC workers; {} assumed.", program.jvm.setup.flags.parallel_gc_threads));
  }
  if (std::ranges::all_of(run.collections, [](const LoggedCollection& each) { return each.details->ages.empty(); })) {
    unknowns.push_back(fmt::format("The survivors' ages. Except under Parallel, {} logs them.",
                                   run.unified ? "-Xlog:gc+age=trace" : "-XX:+PrintTenuringDistribution"));
  }
  if (!program.lifetimes.live_set_is_known) {
    unknowns.emplace_back(
        "How much of the old generation is alive, as it was never collected. What lasts is taken to live forever.");
  }
  if (std::ranges::count_if(program.intervals, &Interval::scavenged) < std::ssize(program.intervals) * 3 / 4) {
    unknowns.emplace_back(
        "What young collections would have found where only full ones ran. It is taken to be what they usually found.");
  }
  if (run.stamps == Stamps::none) unknowns.emplace_back("The rate of allocation, as it has no time stamps.");
  const auto ends_on_request = [](const Interval& each) { return each.request.has_value(); };
  if (const auto requested = static_cast<std::uint64_t>(std::ranges::count_if(program.intervals, ends_on_request))) {
    unknowns.emplace_back(fmt::format(
        R"(When {} that a full heap did not cause would come under other flags. The scenario asks for each with "gc".)",
        counted(requested, "collection")));
  }
  return unknowns;
}

std::optional<std::string> judge_jdk(const LoggedRun& run, const LoggedSetup& jvm, const Jdk& jdk) {
  if (run.version.latest < jvm.dialect().earliest_profile) {
    return fmt::format(
        "The log is of JDK {}, whose {} gcsim does not model. The scenario has that of JDK {}, which sizes "
        "eden, starts cycles and collects fully by other rules.",
        run.version.in_words(), jvm.setup.collector->title, jdk.version);
  }
  if (!run.version.has(jdk.version)) return stand_in_caveat(run.version.earliest);
  if (!run.unified) return std::nullopt;
  if (!run.version.exact()) {
    return fmt::format(
        "The log does not name its JDK, which is {}. The scenario has JDK {}; correct its `jdk` if that is wrong.",
        run.version.in_words(), jdk.version);
  }
  if (!jvm.dialect().rules_differ_by_update || !jvm.rules || jvm.rules->jdk == jdk.promotion_rules.jdk)
    return std::nullopt;
  return fmt::format(
      "The scenario simulates JDK {}. The log is of an update in which {} decides on full collections as in JDK "
      "{}.",
      jdk.release, jvm.setup.collector->title, jvm.rules->jdk);
}

std::vector<std::string> caveats_of(const FittedProgram& program, const TrialResult& simulated,
                                    std::uint64_t unprompted_cycles) {
  std::vector<std::string> caveats;
  if (const auto caveat = caveat_on_guesses(program.jvm)) caveats.push_back(*caveat);
  if (const std::optional<RunMeasures>& warm_up = simulated.warm_up) {
    caveats.push_back(fmt::format(
        "The fitted log begins after its JVM did, so the scenario starts with an invented phase that builds a live set "
        "of {}. That phase adds {} to those of the log.",
        readable_size(program.lifetimes.alive_before),
        counted(warm_up->young_collections + warm_up->promotion_failures + warm_up->full_collections, "collection")));
  }
  if (program.humongous.size > 0) {
    caveats.push_back(
        fmt::format("`fit` takes each humongous object to be an array of {}, so the scenario cannot judge another "
                    "G1HeapRegionSize.",
                    readable_size(program.humongous.size)));
  }
  if (unprompted_cycles > 0) {
    caveats.push_back(fmt::format(
        "The scenario leaves out {} that the old objects did not call for. The usual cause is class metadata.",
        counted(unprompted_cycles, "cycle")));
  }
  if (const std::vector<std::string> capped_costs = costs_at_limit(program); !capped_costs.empty()) {
    caveats.push_back(
        fmt::format("Some times are shorter than the log's, since a scenario allows no higher cost for {}.",
                    readable_list(capped_costs)));
  }
  if (simulated.was_cut_off)
    caveats.emplace_back(
        "The fit is poor: under the log's options it collects without end. Its figures are of the start of its run.");
  if (!simulated.measures.completed())
    caveats.emplace_back("The fit is poor: under the log's options it runs out of memory.");
  return caveats;
}

// The log's figures, as far as a scenario can repeat them.
RunMeasures aim_of(RunMeasures logged, const LoggedRun& run, const LoggedSetup& jvm, const Requests& requests) {
  logged.cycles -= count_cycles_left_out(run, jvm.setup, requests);
  logged.promotion_failures -=
      static_cast<std::uint64_t>(std::ranges::count_if(run.collections, fails_by_fragmentation));
  // An older G1 leaves old regions alone if they have little garbage. Its stand-in always collects at least one.
  if (run.version.latest < run.dialect().earliest_profile && logged.has_regions)
    logged.mixed_collections = std::max(logged.mixed_collections, logged.completed_cycles);
  return logged;
}

void require_enough(std::span<const Interval> intervals, const std::string& file) {
  constexpr std::size_t kFewest = 3;
  if (intervals.size() < kFewest) {
    throw InputError(
        fmt::format("{}: a fit needs at least {} collections, and this has {}", file, kFewest, intervals.size()));
  }
  if (std::ranges::none_of(intervals, &Interval::scavenged))
    throw InputError(file + ": a fit needs a young collection, to see what survives one, and this has only full ones");
}

}  // namespace

ComparedRun measure_log(const LoggedRun& run, const LoggedSetup& jvm) {
  RunMeter meter;
  const RunMeasures measures = meter.finish(replay_log(run, jvm, meter));
  return {measures, measures.last_collection_end - measures.unobserved};
}

std::optional<std::string> judge_fit(const RunMeasures& logged, const RunMeasures& simulated, CollectorKind collector) {
  std::vector<std::string> misses;
  const auto compare = [&](std::string_view what, std::string (*readable)(double), std::uint64_t real,
                           std::uint64_t fitted, std::uint64_t slack) {
    if (std::max(real, fitted) - std::min(real, fitted) <= std::max(real / 4, slack)) return;
    misses.push_back(fmt::format("{} {} where the log has {}", readable(static_cast<double>(fitted)), what,
                                 readable(static_cast<double>(real))));
  };
  compare("young collections", readable_number, logged.young_collections, simulated.young_collections, 1);
  compare("mixed collections", readable_number, logged.mixed_collections, simulated.mixed_collections,
          std::max<std::uint64_t>(logged.young_collections / 20, 1));
  compare("full collections", readable_number, logged.full_collections, simulated.full_collections, 1);
  compare(fmt::format("{} cycles", collector->title), readable_number, logged.cycles, simulated.cycles, 1);
  compare("promoted", readable_size, logged.promoted.count, simulated.promoted.count, kMiB.count);
  if (misses.empty()) return std::nullopt;
  return fmt::format("The fit is poor, over 25% off: under the log's options the scenario has {}.",
                     readable_list(misses));
}

Fit fit_scenario(LoggedRun run, const LoggedSetup& jvm, const std::string& name, std::vector<std::string> caveats,
                 Engine& engine) {
  const auto add_caveats = [&](const std::vector<std::string>& more) {
    caveats.insert(caveats.end(), more.begin(), more.end());
  };
  add_caveats(jvm.caveats);
  add_caveats(keep_part_to_fit(run, jvm.setup));
  FittedProgram program{.name = name, .jvm = fit_jvm(run, jvm)};
  const bool has_regions = run.dialect().has_regions;
  if (has_regions) program.jvm = stand_in_for(run, program.jvm);
  const Requests requests = find_requests(run, jvm);
  program.intervals = (has_regions ? g1_intervals_of : intervals_of)(run, program.jvm.setup, requests);
  if (has_regions) program.humongous = find_humongous_objects(run, program.jvm.setup, program.intervals);
  require_enough(program.intervals, run.file);
  program.phases = find_phases(program.intervals);
  program.lifetimes = fit_lifetimes(program.intervals, run, program.jvm.setup, engine.threads());
  program.costs = first_costs(program);
  if (run.stamps != Stamps::none && outruns_allocation_cost(program))
    program.costs.entry(&CostTable::allocate_byte) = Picoseconds{};

  const ComparedRun logged = measure_log(run, jvm);
  const RunMeasures aim = aim_of(logged.measures, run, jvm, requests);
  cap_costs(program);
  // A program that is past the limits of a scenario is refused before it is simulated.
  static_cast<void>(ScenarioFile::parse(scenario_text(program), std::string(kFittedScenario)).read());
  const unsigned scale = miniature_scale(program);
  FittedProgram miniature = in_miniature(program, scale);
  cap_costs(miniature);
  correct_by_simulation(engine, miniature, run, in_miniature(aim, scale));
  enlarge_findings(program, miniature, scale);
  cap_costs(program);
  const TrialResult simulated = correct_pauses(engine, program, aim);

  add_caveats(caveats_of(program, simulated, logged.measures.cycles - aim.cycles));
  if (const auto caveat = judge_jdk(run, jvm, program.jvm.setup.jdk)) caveats.push_back(*caveat);
  const std::optional<std::string> misses = judge_fit(logged.measures, simulated.measures, jvm.setup.collector);
  if (misses) caveats.push_back(*misses);
  program.caveats = caveats;
  return {.setup = program.jvm.setup,
          .scenario = scenario_text(program),
          .logged = logged,
          .simulated = compared_part(simulated),
          .unknowns = unknowns_of(run, program),
          .caveats = caveats,
          .is_poor = misses || simulated.was_cut_off || !simulated.measures.completed()};
}

}  // namespace gcsim
