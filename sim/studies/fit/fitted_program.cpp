#include "sim/studies/fit/fitted_program.h"

#include <algorithm>
#include <array>

#include "model/config/heap_limits.h"
#include "sim/studies/fit/cost_scaling.h"

namespace gcsim {
namespace {

constexpr std::array kCostsOfG1Cycles{&CostTable::mark_object_g1, &CostTable::mark_distant_g1};

Picoseconds limit_of(const CostEntry& entry, const JvmSetup& setup) {
  return dearest_cost(entry, std::max(setup.flags.max_heap_size, largest_compressed_heap(setup.jdk)));
}

Picoseconds times(Picoseconds cost, double factor) {
  constexpr double kPastEveryLimit = 1e15;
  return {static_cast<std::uint64_t>(std::min(as_number(cost) * factor, kPastEveryLimit))};
}

}  // namespace

CostChoice FittedProgram::corrected_costs() const {
  CostChoice corrected = costs;
  if (is_of_g1()) {
    const CostTable table = costs.table_for(jvm.setup);
    for (const auto cost : kCostsOfG1Cycles) {
      corrected.entry(cost) = std::min(times(table.*cost, corrections.marking),
                                       limit_of(*std::ranges::find(kCostEntries, cost, &CostEntry::field), jvm.setup));
    }
  }
  return rounded(corrected);
}

CostTable FittedProgram::cost_table() const { return corrected_costs().table_for(jvm.setup); }

void cap_costs(FittedProgram& program) {
  program.costs = program.corrected_costs();
  program.corrections.marking = 1;
  const CostTable table = program.cost_table();
  for (const CostEntry& entry : kCostEntries) {
    const Picoseconds most = limit_of(entry, program.jvm.setup);
    if (table.*entry.field >= most) program.costs.entry(entry.field) = most;
  }
}

std::vector<std::string> costs_at_limit(const FittedProgram& program) {
  const CostTable table = program.cost_table();
  std::vector<std::string> names;
  for (const CostEntry& entry : kCostEntries) {
    if (table.*entry.field >= limit_of(entry, program.jvm.setup)) names.emplace_back(entry.name);
  }
  return names;
}

void scale_costs(FittedProgram& program, RunMeasures logged, const RunMeasures& simulated) {
  const CostChoice before = program.corrected_costs();
  program.corrections.marking = 1;
  program.costs = scaled_to_log(before, logged, simulated);
  if (program.is_of_g1()) {
    // Its cycles have costs of their own, so however slow they were, full collections need not mark slowly.
    CostChoice in_cycles = program.costs;
    logged.cycle_marking = {};
    program.costs = scaled_to_log(before, logged, simulated);
    for (const auto cost : kCostsOfG1Cycles) program.costs.entry(cost) = in_cycles.entry(cost);
  }
  cap_costs(program);
}

double seconds_to_allocate(double bytes, const CostTable& costs) {
  return 1e-12 * bytes * as_number(costs.allocate_byte);
}

// As gently as the log promotes, if that does not take too long, so that the promotion average is not thrown.
double FittedProgram::warm_up() const {
  if (lifetimes.alive_before == 0) return 0;
  const double eden = mean_eden();
  const double promoted = mean_over_scavenges(intervals, [](const Interval& each) { return each.promoted; });
  const double most_collections = std::max(20.0, static_cast<double>(intervals.size()) / 4);
  return std::max(std::min(lifetimes.alive_before / std::max(promoted, 1.0), most_collections) * eden,
                  2 * lifetimes.alive_before);
}

double FittedProgram::mean_eden() const { return gcsim::mean_eden(intervals); }

}  // namespace gcsim
