#include "model/time/cost_table.h"

#include <algorithm>
#include <cmath>

#include "model/config/jvm_setup.h"

namespace gcsim {

CostTable scaled(CostTable costs, const CostFactors& factors) {
  constexpr double kMost = 1e18;  // Far above what a scenario may give, so that it is refused and does not wrap.
  for (const CostEntry& entry : kCostEntries) {
    const double factor = (entry.group != nullptr ? factors.*entry.group : 1) *
                          (entry.charged == Charged::per_object ? factors.objects : 1) *
                          (entry.field == &CostTable::dirty_card ? factors.cards : 1);
    Picoseconds& cost = costs.*entry.field;
    cost.count = static_cast<std::uint64_t>(std::llround(std::min(as_number(cost) * factor, kMost)));
  }
  return costs;
}

CostTable default_costs(const JvmSetup& jvm, const CostTable& table) {
  CostFactors factors;
  for (const JdkCostFactors& measured : jvm.collector->cost_factors) {
    if (measured.jdk <= jvm.jdk.version) factors = measured.factors;
  }
  return scaled(table, factors);
}

}  // namespace gcsim
