#include "sim/studies/calibrate/on_log.h"

#include <algorithm>
#include <iterator>
#include <memory>
#include <utility>

#include <fmt/format.h>

#include "model/base/input_error.h"
#include "reports/text/readable.h"
#include "sim/recorder/trace_limits.h"
#include "sim/scenario/jvm_options.h"
#include "sim/studies/fit/cost_scaling.h"
#include "sim/studies/fit/fit.h"
#include "sim/studies/fit/fitted_jvm.h"

namespace gcsim {
namespace {

FittedJvm jvm_of(const LoggedRun& run, const LoggedSetup& logged) {
  if (!logged.heap_is_stated && run.collections.front().young.capacity == Bytes{}) {
    throw InputError(run.file + ": this log has only the heap's totals, so give its JVM's options after it, with -Xmx");
  }
  return fit_jvm(run, logged);
}

Scenario under_logged_jvm(const Scenario& program, const LoggedRun& run, const FittedJvm& jvm) {
  // A log may leave several JDKs possible, and the recording's is then the likeliest.
  const unsigned recorded = program.workload.head ? program.workload.head->jdk.value_or(0) : 0;
  return {.jdk_version = run.version.has(recorded) ? recorded : jvm.setup.jdk.version,
          .machine = jvm.setup.machine,
          .flags = jvm.options,
          .allow_unmodelled = true,
          .workload = program.workload,
          .seed = program.seed,
          .costs = program.costs};
}

std::uint64_t collections_of(const RunMeasures& run) {
  return run.young_collections + run.mixed_collections + run.full_collections;
}

// A mixed collection does the same kinds of work as a young one.
RunMeasures with_mixed_as_young(RunMeasures run) {
  run.young_collections += std::exchange(run.mixed_collections, 0);
  run.in_young_collections += std::exchange(run.in_mixed_collections, {});
  return run;
}

// One short run is off by about a tenth by chance, and so about half of a small difference from it is chance. Several
// workers, which also wait for each other, are off by twice as much. A large difference is another machine or another
// kind of program, and stands. The longer the log, the less it owes to chance.
double beyond_chance(double factor, Duration logged_pauses, const JvmSetup& jvm) {
  const double share_of_chance = jvm.has_several_workers() ? 0.8 : 0.5;
  constexpr double kSmall = 0.35;
  constexpr Duration kLong = std::chrono::seconds{1};
  const double size = (factor - 1 / factor) / 2 / kSmall;  // The same for a factor and its inverse, but for the sign.
  const double smallness = 1 / (1 + size * size * size * size);
  const double shortness = to_seconds(kLong) / to_seconds(kLong + logged_pauses);
  return factor / (1 + (factor - 1) * share_of_chance * smallness * shortness);
}

CostChoice tempered(CostChoice costs, const CostFactors& before, const LogCalibration& result) {
  for (const CostFactorEntry& group : kCostFactorEntries) {
    if (before.*group.field == 0 || costs.factors.*group.field == 0) continue;
    const double change = costs.factors.*group.field / before.*group.field;
    costs.scale(group.field, beyond_chance(change, result.logged.paused, result.jvm) / change);
  }
  return costs;
}

// The factors would put down to costs what is really a difference in the work.
void compare_work(const LogCalibration& result, const std::string& file, std::vector<std::string>& caveats) {
  const std::uint64_t real = collections_of(result.logged);
  const std::uint64_t simulated = collections_of(result.calibrated);
  const auto [fewer, more] = std::minmax(real, simulated);
  const std::string counts = fmt::format("The log has {}, and the program has {} under the log's options",
                                         counted(real, "collection"), simulated);
  if (fewer == 0 || more > 2 * fewer + 1) {
    throw InputError(
        fmt::format("{}: {}. Give the whole log of the same program on the same input, and after it the JVM's options",
                    file, counts));
  }
  if (more > fewer + std::max<std::uint64_t>(fewer / 4, 2)) caveats.push_back(counts + ", so the costs may be off.");
}

}  // namespace

LogCalibration calibrate_on_log(const Scenario& program, const LoggedRun& run, const LoggedSetup& jvm, Engine& engine) {
  LogCalibration result{.logged = measure_log(run, jvm).measures};
  if (collections_of(result.logged) == 0)
    throw InputError(run.file + ": this log has no collection to take costs from");

  const FittedJvm fitted = jvm_of(run, jvm);
  Scenario scenario = under_logged_jvm(program, run, fitted);
  scenario.costs.stated_source = CostSource::log;
  const auto workload = std::make_shared<const WorkloadSource>(scenario.workload);
  const auto simulate = [&] {
    const ConfiguredJvm configured = configure(scenario, request_of(scenario));
    result.jvm = configured.config;
    result.caveats = configured.caveats;
    const Trial trial{std::make_shared<const JvmConfig>(configured.config), workload, scenario.seed};
    return engine.evaluate({&trial, 1}).front().measures;
  };
  result.calibrated = result.before = simulate();
  // New times can change what the adaptive policy or CMS decides, and so the work.
  constexpr int kRounds = 2;
  for (int round = 1; round <= kRounds; ++round) {
    // The same bytes survive in a collection or two more or less, so it is the totals that should agree.
    RunMeasures target = with_mixed_as_young(result.logged);
    const RunMeasures simulated = with_mixed_as_young(result.calibrated);
    if (target.young_collections > 0) target.young_collections = simulated.young_collections;
    scenario.costs = scaled_to_log(scenario.costs, target, simulated);
    if (round == kRounds) scenario.costs = tempered(scenario.costs, program.costs.factors, result);
    scenario.costs = rounded(scenario.costs);
    result.calibrated = simulate();
  }
  result.costs = scenario.costs;
  if (const auto caveat = caveat_on_guesses(fitted)) result.caveats.push_back(*caveat);
  compare_work(result, run.file, result.caveats);
  if (workload->head) {
    std::ranges::move(trace_caveats(*workload->head, workload->trace, result.jvm.jdk),
                      std::back_inserter(result.caveats));
  }
  return result;
}

}  // namespace gcsim
