#include "sim/studies/fit/cost_scaling.h"

#include <cstdint>
#include <initializer_list>
#include <optional>

namespace gcsim {

CostChoice scaled_to_log(CostChoice costs, const RunMeasures& logged, const RunMeasures& simulated) {
  using M = RunMeasures;
  const auto ratio = [&](Duration M::*time, std::uint64_t M::*count) -> std::optional<double> {
    const auto has_it = [&](const M& run) { return run.*count > 0 && run.*time > Duration{}; };
    const auto mean = [&](const M& run) { return to_seconds(run.*time) / static_cast<double>(run.*count); };
    return has_it(logged) && has_it(simulated) ? std::optional(mean(logged) / mean(simulated)) : std::nullopt;
  };
  const auto scale = [&](double by, std::initializer_list<CostFactor> groups) {
    for (const CostFactor group : groups) costs.scale(group, by);
  };
  const std::optional<double> of_full = ratio(&M::in_full_collections, &M::full_collections);
  const double young = ratio(&M::in_young_collections, &M::young_collections).value_or(of_full.value_or(1));
  const double full = of_full.value_or(young);
  scale(young, {&CostFactors::young_fixed, &CostFactors::copying, &CostFactors::paging});
  scale(full, {&CostFactors::full_fixed, &CostFactors::compacting});
  scale(ratio(&M::cycle_marking, &M::completed_cycles).value_or(full), {&CostFactors::marking});
  scale(ratio(&M::cycle_sweeping, &M::completed_cycles).value_or(young), {&CostFactors::sweeping});
  scale(ratio(&M::cycle_pauses, &M::completed_cycles).value_or(young), {&CostFactors::cycle_pauses});
  return costs;
}

}  // namespace gcsim
