#include "sim/studies/fit/g1_intervals.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace gcsim {
namespace {

double humongous_left(const LoggedCollection& collection, double region) {
  return region * static_cast<double>(collection.regions->figures.get(G1Figure::humongous_after).value_or(0));
}

// The last of their regions is half full, unless they overflowed.
double survivors_of(const LoggedCollection& pause, double capacity, double region) {
  const std::vector<Bytes>& ages = pause.details->ages;
  if (!ages.empty()) return as_number(std::accumulate(ages.begin(), ages.end(), Bytes{}));
  const double regions = as_number(pause.young.after);
  return std::max(regions < capacity || capacity <= region ? regions - region / 2 : regions, 0.0);
}

double survivor_limit(const LoggedCollection& pause, const JvmSetup& setup) {
  const Bytes region = setup.geometry.region_size;
  const std::optional<std::uint64_t> most = pause.regions->figures.get(G1Figure::most_survivors);
  const Bytes limit = most ? region * *most : align_up(pause.young.before / setup.flags.survivor_ratio, region);
  return as_number(std::max(limit, pause.young.after));
}

// Once a cycle and its mixed pauses are over, most of what is in the old regions is alive. Full collections tell
// better.
void note_live_after_cycles(const LoggedRun& run, std::span<const std::size_t> interval_of, double region,
                            std::vector<Interval>& intervals) {
  constexpr double kLiveShare = 0.7;
  const std::vector<LoggedCollection>& all = run.collections;
  for (const CycleRecord& cycle : run.cycles) {
    std::size_t last = cycle.after_gc + cycle.young_collections;
    if (cycle.outcome != CycleOutcome::completed || last >= all.size()) continue;
    while (last + 1 < all.size() && all[last + 1].kind == CollectionKind::mixed) ++last;
    Interval& interval = intervals[interval_of[last]];
    if (!interval.scavenged || interval.full) continue;
    const double old = std::max(as_number(all[last].old.after) - humongous_left(all[last], region), 0.0);
    interval.live = kLiveShare * old + interval.survivors;
  }
}

}  // namespace

std::vector<Interval> g1_intervals_of(const LoggedRun& run, const JvmSetup& setup, const Requests& requests) {
  const double region = as_number(setup.geometry.region_size);
  std::vector<Interval> intervals;
  std::vector<std::size_t> interval_of;
  const LoggedCollection& first = run.collections.front();
  double survivors = run.from_jvm_start ? 0 : as_number(first.young.before - first.regions->eden_before);
  double heap_left = run.from_jvm_start ? 0 : as_number(first.old.before) + survivors;
  double heap_at_start = heap_left;
  Duration resumed = run.from_jvm_start ? Duration{} : first.start;
  for (std::size_t i = 0; i < run.collections.size(); ++i) {
    const LoggedCollection& logged = run.collections[i];
    const LoggedRegions& regions = *logged.regions;
    const bool eden_is_full =
        logged.cause == GcCause::evacuation_pause || logged.cause == GcCause::preventive_collection;
    const double eden = as_number(regions.eden_before) - (eden_is_full || !run.unified ? 0 : region / 2);
    if (intervals.empty() || eden > 0) {
      heap_at_start = heap_left;
      intervals.push_back({.allocated = std::max(eden, 1.0),
                           .seconds = std::max(0.0, to_seconds(logged.start - resumed)),
                           .resolution = region});
    }
    Interval& interval = intervals.back();
    interval_of.push_back(intervals.size() - 1);
    interval.humongous += as_number(regions.humongous_growth);
    heap_left = std::max(as_number(logged.heap.after) - humongous_left(logged, region), 0.0);
    interval.old = std::max(as_number(logged.old.after) - humongous_left(logged, region), 0.0);
    resumed = logged.start + logged.length;
    if (!interval.request) interval.request = requests[i];
    if (logged.kind == CollectionKind::full) {
      interval.full = true;
      interval.live = heap_left;
      if (!interval.scavenged)
        interval.burst_survival = std::min((heap_left - heap_at_start) / interval.allocated, 1.0);
      survivors = 0;
      continue;
    }
    const double capacity = survivor_limit(logged, setup);
    const double found = std::exchange(survivors, survivors_of(logged, capacity, region));
    if (eden <= 0) continue;
    interval.survivor_capacity = capacity;
    if (logged.promotion_failed || !regions.promoted) {
      interval.promoted_before_failure = std::max(as_number(regions.promoted.value_or(Bytes{})), 1.0);
      continue;
    }
    interval.scavenged = true;
    interval.survivors = survivors;
    interval.promoted = as_number(*regions.promoted);
    interval.net_survival = (survivors + interval.promoted - found) / interval.allocated;
    interval.details = &*logged.details;
    // G1 sets it as a pause begins.
    if (i + 1 < run.collections.size()) interval.next_threshold = run.collections[i + 1].details->tenuring_threshold;
  }
  if (std::ranges::count_if(intervals, &Interval::full) < 3)
    note_live_after_cycles(run, interval_of, region, intervals);
  forget_small_bursts(intervals);
  return intervals;
}

HumongousObjects find_humongous_objects(const LoggedRun& run, const JvmSetup& setup, std::span<Interval> intervals) {
  const Bytes region = setup.geometry.region_size;
  std::uint64_t regions_each = 0;  // Up to JDK 8 only their bytes show, and the least growth is taken for one.
  std::uint64_t counted_regions = 0;
  std::uint64_t counted_objects = 0;
  for (const LoggedCollection& each : run.collections) {
    const std::uint64_t growth = align_up(each.regions->humongous_growth, region) / region;
    if (growth == 0) continue;
    regions_each = run.unified || regions_each == 0 ? std::gcd(regions_each, growth) : std::min(regions_each, growth);
    if (!each.regions->figures.has(G1Figure::humongous_objects) || !each.regions->humongous_allocations) continue;
    counted_regions += growth;
    counted_objects += *each.regions->humongous_allocations;
  }
  if (regions_each == 0) return {};
  if (counted_objects > 0)
    regions_each = std::max<std::uint64_t>((counted_regions + counted_objects / 2) / counted_objects, 1);
  HumongousObjects objects{.size = as_number(region * regions_each - region / 4),
                           .footprint = as_number(region * regions_each)};

  double least = std::numeric_limits<double>::infinity();
  double mean = 0;
  const auto later = std::span(run.collections).subspan(run.collections.size() / 4);
  for (const LoggedCollection& each : later) {
    least = std::min(least, humongous_left(each, as_number(region)));
    mean += humongous_left(each, as_number(region)) / static_cast<double>(later.size());
  }
  objects.permanent = std::floor(least / objects.footprint);
  double to_take = run.from_jvm_start ? objects.permanent * objects.footprint : 0;
  double allocated = 0;
  double others = 0;
  for (Interval& interval : intervals) {
    const double taken = std::min(to_take, interval.humongous);
    to_take -= taken;
    interval.humongous -= taken;
    allocated += interval.allocated + interval.humongous;
    others += interval.humongous;
  }
  if (others > 0) objects.lifetime = std::max(mean - objects.permanent * objects.footprint, 0.0) * allocated / others;
  return objects;
}

}  // namespace gcsim
