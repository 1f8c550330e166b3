#include "sim/studies/fit/fitted_program.h"

#include <algorithm>

#include "model/config/heap_limits.h"

namespace gcsim {

CostChoice FittedProgram::corrected_costs() const {
  CostChoice corrected = costs;
  corrected.scale(&CostFactors::marking, corrections.marking);
  return rounded(corrected);
}

CostTable FittedProgram::cost_table() const { return corrected_costs().table_for(jvm.setup); }

std::vector<std::string> cap_costs(FittedProgram& program) {
  const JvmSetup& setup = program.jvm.setup;
  const Bytes heap = std::max(setup.flags.max_heap_size, largest_compressed_heap(setup.jdk));
  program.costs = rounded(program.costs);
  const CostTable table = program.cost_table();
  std::vector<std::string> capped;
  for (const CostEntry& entry : kCostEntries) {
    const Picoseconds most = dearest_cost(entry, heap);
    if (table.*entry.field < most) continue;
    program.costs.entry(entry.field) = most;
    capped.emplace_back(entry.name);
  }
  return capped;
}

double seconds_to_allocate(double bytes, const CostTable& costs) {
  return 1e-12 * bytes * static_cast<double>(costs.allocate_byte.count);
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
