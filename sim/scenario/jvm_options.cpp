#include "sim/scenario/jvm_options.h"

#include <array>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "model/base/lists.h"
#include "model/config/resolve.h"
#include "sim/scenario/workload_layout.h"
#include "sim/system/json/quantities.h"

namespace gcsim {
namespace {

// Takes back the flags that turn on another collector, and turns on this one.
void choose_collector(Request& request, CollectorKind chosen) {
  if (collectors_asked_for(request) == std::vector{chosen}) return;
  for (const CollectorKind collector : collectors()) {
    if (collector == chosen) continue;
    for (const SelectingFlag& selecting : collector->selecting_flags) {
      find_flag(selecting.name)->set(request.flags, "false");
      request.given_flags.erase(selecting.name);
    }
  }
  const FlagSpec& flag = *find_flag(chosen->selecting_flags.front().name);
  flag.set(request.flags, "true");
  request.given_flags.insert(flag.name);
}

ResolvedJvm start(const Scenario& scenario, const Request& request) try {
  return resolve_jvm(request, scenario.machine);
} catch (const UnmodelledCollectorError& error) {
  if (!scenario.collector_source) throw;
  // A caveat may say that the file was read by a guess.
  std::string message = fmt::format("{}: {}", *scenario.collector_source, error.what());
  for (const std::string& caveat : scenario.caveats) message += "\n  " + caveat;
  throw UnmodelledCollectorError(message);
}

}  // namespace

Request request_of(const Scenario& scenario, std::span<const std::string> more_options) {
  std::vector<std::string> options = scenario.flags;
  options.insert(options.end(), more_options.begin(), more_options.end());
  Request request = parse_options(options, scenario.jdk());
  if (scenario.collector) choose_collector(request, *scenario.collector);
  return request;
}

std::vector<CollectorKind> collectors_asked_for(const Request& request) {
  std::vector<CollectorKind> asked;
  for (const CollectorChoice& choice : request.collector_choices()) {
    add_once(asked, choice.collector);
  }
  return asked;
}

void fix_heap_size(Request& request, Bytes size) {
  add_options(request, std::array{"-Xms" + spell(size), "-Xmx" + spell(size)});
}

ConfiguredJvm configure(const Scenario& scenario, const Request& request) {
  ResolvedJvm jvm = start(scenario, request);
  if (const auto caveat = stand_in_caveat(scenario.jdk_version)) jvm.caveats.push_back(*caveat);
  if (!jvm.changing_counts.empty() && !scenario.allow_unmodelled) {
    throw InputError(fmt::format("{} Change the options, or give --allow-unmodelled to simulate them with a caveat",
                                 fmt::join(jvm.changing_counts, " ")));
  }
  reconcile_layout(scenario, jvm);
  const CostTable costs = scenario.costs.table_for(jvm.setup, scenario.workload.head);
  check_costs(costs, jvm.setup.flags.max_heap_size);
  return {{jvm.setup, costs, scenario.tlab_refill, scenario.measure_dead_promotions, scenario.finalizer_time},
          jvm.warnings,
          jvm.caveats};
}

void rethrow_as_error_in_flags(const std::string& source, const std::string& where) try {
  throw;
} catch (const UnmodelledCollectorError&) {
  throw;
} catch (const json::PlacedError& error) {
  throw InputError(error.what() + where);
} catch (const InputError& error) {
  throw InputError(fmt::format("{}: flags: {}{}", source, error.what(), where));
}

}  // namespace gcsim
