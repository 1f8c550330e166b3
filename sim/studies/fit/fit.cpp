#include "sim/studies/fit/fit.h"

#include <algorithm>
#include <functional>

#include <boost/math/statistics/linear_regression.hpp>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "model/base/input_error.h"
#include "model/config/heap_limits.h"
#include "model/jvm/hotspot_collectors.h"
#include "reports/text/readable.h"
#include "sim/engine/replay.h"
#include "sim/logs/log_replay.h"
#include "sim/scenario/jvm_options.h"
#include "sim/scenario/scenario_file.h"
#include "sim/studies/fit/fitted_part.h"
#include "sim/studies/fit/minimise.h"
#include "sim/studies/fit/scenario_text.h"

namespace gcsim {
namespace {

using Cost = Picoseconds CostTable::*;

// Sums up the records of a log or of a simulation, once so many bytes have passed through eden.
class Meter final : public Listener {
 public:
  explicit Meter(double warm_up = 0) : warm_up_(warm_up) {}

  void on_collection(const CollectionRecord& collection) override {
    const bool warming_up = as_real(eden) < warm_up_;
    eden += excess(collection.eden_before, collection.eden_after);
    tlab_waste += collection.tlabs.total.waste();
    if (warming_up) ++warm_up_collections;
    if (warming_up) start_ = collection.start + collection.pause;
    if (warming_up || collection.promotion_failed()) return;
    sums.elapsed = collection.start + collection.pause - start_;
    if (collection.kind == CollectionKind::young) {
      ++sums.young_collections;
      sums.promoted += collection.promoted().value_or(Bytes{});
      sums.survived += collection.survivor_after;
      sums.young_pauses += collection.pause;
    } else {
      ++sums.full_collections;
      sums.full_pauses += collection.pause;
      sums.live += collection.old_after + collection.eden_after + collection.survivor_after;
    }
  }

  void on_cycle(const CycleRecord& cycle) override {
    if (as_real(eden) < warm_up_) return;
    ++sums.cycles;
    if (cycle.outcome != CycleOutcome::completed) return;
    ++completed_cycles;
    marking += cycle.mark;
    sweeping += cycle.sweep;
    cycle_pauses += cycle.initial_mark + cycle.remark;
  }

  FitMeasures sums;
  Bytes eden;
  Bytes tlab_waste;
  std::uint64_t warm_up_collections = 0;
  std::uint64_t completed_cycles = 0;
  Duration marking{};
  Duration sweeping{};
  Duration cycle_pauses{};
  bool out_of_memory = false;

 private:
  double warm_up_;
  Duration start_{};
};

Meter simulate(const FittedProgram& program) {
  Scenario scenario = ScenarioFile::parse(scenario_text(program), "the fitted scenario").read();
  scenario.allow_unmodelled = true;  // A heap may be too large for compressed pointers.
  const JvmConfig config = configure(scenario, options_of(scenario)).config;
  Meter meter(program.warm_up());
  meter.out_of_memory = replay(*scenario.workload.open(scenario.seed), config, meter).outcome != Outcome::completed;
  return meter;
}

Picoseconds picoseconds(double count) { return {static_cast<std::uint64_t>(std::clamp(count, 0.0, 1e15))}; }

// To what a scenario may give on any heap, with room for rounding. Returns the names of those that were higher.
std::vector<std::string> cap_costs(FittedProgram& program) {
  const JvmSetup& setup = program.jvm.setup;
  const Bytes heap = std::max(setup.flags.max_heap_size, largest_compressed_heap(setup.jdk));
  std::vector<std::string> capped;
  for (const CostEntry& entry : kCostEntries) {
    const Picoseconds most{dearest_cost(entry, heap).count / 100 * 99};
    if (program.costs.*entry.field <= most) continue;
    program.costs.*entry.field = most;
    capped.emplace_back(entry.name);
  }
  return capped;
}

// A young pause is a fixed part and a part for each byte copied. Costs for each object mean nothing at arbitrary sizes.
CostTable first_costs(const LoggedRun& run, const JvmSetup& setup) {
  std::vector<double> copied;
  std::vector<double> lengths;
  for (const LoggedCollection& each : run.collections) {
    if (!each.is_completed_young()) continue;
    copied.push_back(as_real(each.young.after + each.promoted()));
    lengths.push_back(to_seconds(each.length) * 1e12);
  }
  const double mean_length = boost::math::statistics::mean(lengths);
  double fixed = mean_length;
  if (std::ranges::min(copied) < std::ranges::max(copied)) {
    fixed = boost::math::statistics::simple_ordinary_least_squares(copied, lengths).first;
  }
  // Where the volumes vary little, the line's slope is noise; copying is taken to be at least half of a pause.
  fixed = std::clamp(fixed, mean_length / 20, mean_length / 2);
  const double workers = std::max(setup.flags.parallel_gc_threads, 1U);
  CostTable costs;
  costs.jvm_start = costs.copy_object = costs.promote_object = costs.promote_object_cms = costs.clean_card = {};
  costs.young_pause = picoseconds(fixed);
  costs.copy_byte = costs.promote_byte =
      picoseconds(workers * (mean_length - fixed) / std::max(boost::math::statistics::mean(copied), 1.0));
  return costs;
}

// Many threads allocate faster than the default cost lets the scenario's one.
bool outruns_allocation_cost(const FittedProgram& program) {
  double real = 0;
  double modelled = 0;
  for (const Interval& interval : program.intervals) {
    real += interval.seconds;
    modelled += std::max(interval.seconds, seconds_to_allocate(interval.allocated, program.costs));
  }
  return real > 0 && modelled > 1.02 * real;
}

// Scales each group of costs by how far the simulation's mean time for that work is from the log's.
void correct_costs(CostTable& costs, const Meter& logged, const Meter& simulated, CollectorKind collector) {
  const auto correct = [&](auto total, auto count, std::initializer_list<Cost> group) {
    if (count(logged) == 0 || total(simulated) == Duration{}) return;
    const auto mean = [&](const Meter& meter) { return to_seconds(total(meter)) / static_cast<double>(count(meter)); };
    for (const Cost cost : group)
      costs.*cost = picoseconds(static_cast<double>((costs.*cost).count) * mean(logged) / mean(simulated));
  };
  const auto young_time = [](const Meter& meter) { return meter.sums.young_pauses; };
  const auto young = [](const Meter& meter) { return meter.sums.young_collections; };
  const auto full_time = [](const Meter& meter) { return meter.sums.full_pauses; };
  const auto full = [](const Meter& meter) { return meter.sums.full_collections; };
  const auto cycles = std::mem_fn(&Meter::completed_cycles);
  correct(young_time, young, {&CostTable::young_pause, &CostTable::copy_byte, &CostTable::promote_byte});
  correct(full_time, full, {&CostTable::full_pause, &CostTable::compact_byte});
  if (collector == kParallel) {
    correct(full_time, full,
            {&CostTable::mark_object_parallel, &CostTable::compact_object_parallel, &CostTable::update_object});
  }
  correct(full_time, full, {&CostTable::compact_object});
  if (collector != kCms) return correct(full_time, full, {&CostTable::mark_object});
  correct(std::mem_fn(&Meter::marking), cycles, {&CostTable::mark_object});
  correct(std::mem_fn(&Meter::sweeping), cycles, {&CostTable::sweep_block});
  correct(std::mem_fn(&Meter::cycle_pauses), cycles, {&CostTable::cms_pause, &CostTable::scan_young_object});
}

// The expected values that the lifetimes were fitted with leave out buffers, dead wood, the order of copying and
// resizing.
void correct_survival(FittedProgram& program, const FitMeasures& logged) {
  const auto square = [](double x) { return x * x; };
  const auto apply = [&](std::span<const double> scales) {
    program.survival_scale = scales[0];
    program.live_scale = scales.size() > 1 ? scales[1] : 1;
  };
  const auto misfit = [&](std::span<const double> scales) {
    apply(scales);
    const Meter meter = simulate(program);
    const FitMeasures& simulated = meter.sums;
    const double promoted = (as_real(simulated.promoted) - as_real(logged.promoted)) /
                            (as_real(logged.promoted + logged.survived / 1000) + 1);
    const bool both_show_live = logged.mean_live() != Bytes{} && simulated.full_collections > 0;
    const double live = both_show_live ? as_real(simulated.mean_live()) / as_real(logged.mean_live()) - 1 : 0;
    const double young =
        static_cast<double>(simulated.young_collections) / static_cast<double>(logged.young_collections) - 1;
    return square(promoted) + square(young) + square(live) +
           0.01 * (square(program.survival_scale - 1) + square(program.live_scale - 1)) +
           (meter.out_of_memory ? 10 : 0);
  };
  std::vector<Unknown> scales{{.start = 1, .least = 0.6, .most = 1.6, .first_step = 0.05}};
  if (logged.full_collections > 0) scales.push_back({.start = 1, .least = 0.7, .most = 1.2, .first_step = 0.05});
  // A simulation's time goes by collections, and the expected values are nearer the truth the more there are.
  constexpr std::size_t kCollectionsToSimulate = 20'000;
  const std::size_t simulations = std::min(12 * scales.size(), kCollectionsToSimulate / program.intervals.size());
  if (simulations >= 4) apply(minimise(misfit, scales, static_cast<int>(simulations)).place);
}

std::vector<std::string> unknowns_of(const LoggedRun& run, const FittedProgram& program) {
  std::vector<std::string> unknowns{
      "Objects' sizes, links, references and threads. The scenario has one thread and objects without links, so it "
      "says nothing of TLABs, cards or fragmentation.",
      "Lifetimes much shorter than eden, which matter if the young generation is made smaller."};
  if (program.jvm.workers_are_guessed) {
    unknowns.push_back(
        fmt::format("The number of GC workers; {} assumed.", program.jvm.setup.flags.parallel_gc_threads));
  }
  if (std::ranges::all_of(run.collections, [](const LoggedCollection& each) { return each.details.ages.empty(); })) {
    unknowns.emplace_back("The survivors' ages. Except under Parallel, -XX:+PrintTenuringDistribution logs them.");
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
  if (std::ranges::any_of(program.intervals, &Interval::requested)) {
    unknowns.emplace_back(
        "When collections with a cause outside the heap would come under other flags. Each is a System.gc().");
  }
  return unknowns;
}

std::optional<std::string> judge_jdk(const JdkRange& logged, const Jdk& simulated) {
  if (logged.earliest <= simulated.version && simulated.version <= logged.latest) return std::nullopt;
  return fmt::format("The log is of JDK {}, but the scenario simulates JDK {}, which may collect differently.",
                     logged.in_words(), simulated.version);
}

std::vector<std::string> caveats_of(const FittedProgram& program, const Meter& simulated,
                                    std::span<const std::string> capped_costs) {
  std::vector<std::string> caveats;
  if (!program.jvm.guessed.empty()) {
    caveats.push_back(fmt::format(
        "The log does not give all of the JVM's options. `fit` read {} off its sizes, and the real command may differ.",
        fmt::join(program.jvm.guessed, " ")));
  }
  if (program.warm_up() > 0) {
    caveats.push_back(fmt::format(
        "The fitted log begins after its JVM did, so the scenario starts with an invented phase that builds a live set "
        "of {}. That phase adds {} to those of the log.",
        readable_size(program.lifetimes.alive_before), counted(simulated.warm_up_collections, "collection")));
  }
  if (!capped_costs.empty()) {
    caveats.push_back(
        fmt::format("Some times are shorter than the log's, since a scenario allows no higher cost for {}.",
                    readable_list(capped_costs)));
  }
  if (simulated.out_of_memory) caveats.emplace_back("The fit is poor: under the log's options it runs out of memory.");
  return caveats;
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

std::optional<std::string> judge_fit(const FitMeasures& logged, const FitMeasures& simulated) {
  std::vector<std::string> misses;
  const auto compare = [&](std::string_view what, std::string (*readable)(double), std::uint64_t real,
                           std::uint64_t fitted, std::uint64_t slack) {
    if (std::max(real, fitted) - std::min(real, fitted) <= std::max(real / 4, slack)) return;
    misses.push_back(fmt::format("{} {} where the log has {}", readable(static_cast<double>(fitted)), what,
                                 readable(static_cast<double>(real))));
  };
  compare("young collections", readable_number, logged.young_collections, simulated.young_collections, 1);
  compare("full collections", readable_number, logged.full_collections, simulated.full_collections, 1);
  compare("CMS cycles", readable_number, logged.cycles, simulated.cycles, 1);
  compare("promoted", readable_size, logged.promoted.count, simulated.promoted.count, kMiB.count);
  if (misses.empty()) return std::nullopt;
  return fmt::format("The fit is poor, over 25% off: under the log's options the scenario has {}.",
                     readable_list(misses));
}

Fit fit_scenario(LoggedRun run, const LoggedSetup& jvm, const std::string& name, std::vector<std::string> caveats) {
  const auto add_caveats = [&](const std::vector<std::string>& more) {
    caveats.insert(caveats.end(), more.begin(), more.end());
  };
  add_caveats(jvm.caveats);
  add_caveats(keep_part_to_fit(run));
  FittedProgram program{.name = name, .jvm = fit_jvm(run, jvm)};
  program.intervals = intervals_of(run, program.jvm.setup);
  require_enough(program.intervals, run.file);
  program.stretches = find_stretches(program.intervals);
  program.lifetimes = fit_lifetimes(program.intervals, run, program.jvm.setup);
  program.costs = first_costs(run, program.jvm.setup);
  if (run.stamps != Stamps::none && outruns_allocation_cost(program)) program.costs.allocate_byte = {};

  Meter logged;
  const RunRecord record = replay_log(run, jvm, logged);
  logged.sums.elapsed -= record.unobserved;
  std::vector<std::string> capped_costs = cap_costs(program);
  for (int round = 0; round < 2; ++round) {
    const Meter simulated = simulate(program);
    program.allocation_scale = 1 - as_real(simulated.tlab_waste) / std::max(as_real(simulated.eden), 1.0);
    correct_costs(program.costs, logged, simulated, jvm.setup.collector);
    capped_costs = cap_costs(program);
  }
  correct_survival(program, logged.sums);
  const Meter simulated = simulate(program);

  add_caveats(caveats_of(program, simulated, capped_costs));
  if (const auto caveat = judge_jdk(run.version, program.jvm.setup.jdk)) caveats.push_back(*caveat);
  if (const auto caveat = judge_fit(logged.sums, simulated.sums)) caveats.push_back(*caveat);
  program.caveats = caveats;
  return {scenario_text(program), logged.sums, simulated.sums, unknowns_of(run, program), caveats};
}

}  // namespace gcsim
