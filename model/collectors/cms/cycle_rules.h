#pragma once

#include <optional>

#include "model/base/units.h"
#include "model/collectors/cms/cms_stats.h"
#include "model/config/flags.h"
#include "model/events/reason.h"

namespace gcsim {

// What CMSStats expects, in seconds.
struct CycleForecast {
  double cycle_duration = 0;
  double young_period = 0;
  double time_until_full = 0;
  Bytes padded_avg_promoted;
};

// All that the idle CMS thread looks at when it wakes.
struct CycleFacts {
  std::optional<Reason> requested{};  // By class metadata, or by System.gc() under ExplicitGCInvokesConcurrent.
  Bytes old_used;
  Bytes old_capacity;
  std::optional<CycleForecast> forecast;   // Once the statistics are valid.
  std::optional<Reason> young_would_fail;  // Why a young collection could not run now.
  bool grew_for_allocation = false;
  Duration since_cycle_began{};
};

// None until the statistics are valid.
std::optional<CycleForecast> forecast_of(const CMSStats& pace, const GCStats& promotion, Bytes old_free,
                                         Bytes young_capacity);

// The next look may be a whole young period away, so a cycle that would be late by then starts now.
std::optional<Reason> start_by_forecast(const CycleForecast& forecast);

// The share of the old generation above which a cycle starts whatever the forecast.
double initiating_occupancy(const Flags& flags);

// Why a concurrent cycle should start now, if it should. Models CMSCollector::shouldConcurrentCollect.
std::optional<Reason> start_cycle(const Flags& flags, const CycleFacts& facts);

// A forecast time, up to a limit far above any run.
Duration forecast_duration(double seconds);

}  // namespace gcsim
