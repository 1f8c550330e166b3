#include "model/collectors/cms/cycle_rules.h"

#include <algorithm>
#include <cstdint>

#include "model/collectors/cms/rules.h"

namespace gcsim {
namespace {

std::uint64_t as_operand(Duration time) { return static_cast<std::uint64_t>(time.count()); }

double occupancy(const CycleFacts& facts) { return as_number(facts.old_used) / as_number(facts.old_capacity); }

Reason occupancy_reason(Rule rule, const CycleFacts& facts, double share) {
  const Bytes threshold = truncate_to_bytes(share * as_number(facts.old_capacity));
  return {rule, {facts.old_used.count, facts.old_capacity.count, threshold.count}};
}

std::optional<Reason> start_by_statistics(const Flags& flags, const CycleFacts& facts) {
  if (!facts.forecast) {
    const double share = flags.cms_bootstrap_occupancy / 100.0;
    if (occupancy(facts) < share) return std::nullopt;
    return occupancy_reason(rule::kBootstrapOccupancy, facts, share);
  }
  return start_by_forecast(*facts.forecast);
}

}  // namespace

std::optional<CycleForecast> forecast_of(const CMSStats& pace, const GCStats& promotion, Bytes old_free,
                                         Bytes young_capacity) {
  if (!pace.valid()) return std::nullopt;
  return CycleForecast{pace.cycle_duration(), pace.young_period(),
                       pace.time_until_full(old_free, young_capacity, promotion),
                       promotion.padded_average_promoted_in_bytes()};
}

std::optional<Reason> start_by_forecast(const CycleForecast& forecast) {
  if (forecast.cycle_duration + forecast.young_period < forecast.time_until_full) return std::nullopt;
  return Reason{
      rule::kPredictedFull,
      {as_operand(forecast_duration(forecast.cycle_duration)), as_operand(forecast_duration(forecast.young_period)),
       as_operand(forecast_duration(forecast.time_until_full)), forecast.padded_avg_promoted.count}};
}

Duration forecast_duration(double seconds) {
  return Duration{static_cast<Duration::rep>(std::min(seconds * 1e9, 0x1p62))};
}

double initiating_occupancy(const Flags& flags) {
  if (flags.cms_initiating_occupancy_fraction >= 0) {
    return static_cast<double>(flags.cms_initiating_occupancy_fraction) / 100.0;
  }
  return (100 - flags.min_heap_free_ratio + flags.cms_trigger_ratio * flags.min_heap_free_ratio / 100.0) / 100.0;
}

std::optional<Reason> start_cycle(const Flags& flags, const CycleFacts& facts) {
  if (facts.requested) return facts.requested;
  if (!flags.use_cms_initiating_occupancy_only) {
    if (const std::optional<Reason> reason = start_by_statistics(flags, facts)) return reason;
  }
  if (const double share = initiating_occupancy(flags); occupancy(facts) > share) {
    return occupancy_reason(rule::kInitiatingOccupancy, facts, share);
  }
  if (!flags.use_cms_initiating_occupancy_only && facts.grew_for_allocation) {
    return Reason{rule::kGrewForAllocation, {facts.old_capacity.count}};
  }
  // This holds under UseCMSInitiatingOccupancyOnly too, so that flag does not silence CMSExpAvgFactor.
  if (facts.young_would_fail) return facts.young_would_fail;
  if (const std::chrono::milliseconds interval{flags.cms_trigger_interval};
      interval.count() >= 0 && std::chrono::floor<std::chrono::milliseconds>(facts.since_cycle_began) >= interval) {
    return Reason{rule::kTriggerInterval, {as_operand(facts.since_cycle_began), as_operand(interval)}};
  }
  return std::nullopt;
}

}  // namespace gcsim
