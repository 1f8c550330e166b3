#include "sim/logs/replay/g1_records.h"

#include "sim/logs/replay/g1_reasons.h"

namespace gcsim {
namespace {

using enum G1Figure;

std::optional<Duration> predicted_pause_in(const G1Figures& figures) {
  if (figures.has(whole_time)) return figures.get<Duration>(whole_time);
  if (!figures.has(base_time) || !figures.has(young_time)) return std::nullopt;
  const auto time = [&](G1Figure figure) { return figures.get<Duration>(figure).value_or(Duration{}); };
  // JDK 17 prints 0 for the old regions, but takes their time from what is left.
  const Duration old =
      figures.has(time_left_after_old) ? excess_time(time(time_left), time(time_left_after_old)) : time(old_time);
  return time(base_time) + time(young_time) + old;
}

void count_regions(const G1Figures& figures, RegionalRecord& record) {
  const auto count = [&](G1Figure figure) { return figures.get(figure).value_or(0); };
  record.before = {count(eden_before), count(survivors_before), count(old_before) + count(archive),
                   count(humongous_before)};
  record.after = {0, count(survivors_after), count(old_after) + count(archive), count(humongous_after)};
}

RegionalRecord regional_record_of(const LoggedRun& run, std::size_t index) {
  const LoggedCollection& logged = run.collections[index];
  const LoggedRegions& regions = *logged.regions;
  const G1Figures& figures = regions.figures;
  RegionalRecord record{.region_size = run.header.region_size,
                        .step = regions.step,
                        .workers = figures.get<unsigned>(workers),
                        .promoted = regions.promoted,
                        .humongous_allocations = regions.humongous_allocations,
                        .humongous_reclaimed = figures.get(humongous_objects_reclaimed),
                        .predicted_pause = predicted_pause_in(figures),
                        .merging = figures.get<Duration>(merging_time),
                        .evacuating = figures.get<Duration>(evacuating_time),
                        .young_length = g1_young_length_reason(run, index),
                        .old_choice = g1_old_choice_reason(figures),
                        .marking_threshold = figures.get<Bytes>(threshold_bytes),
                        .marking_threshold_reason = g1_threshold_reason(figures)};
  if (logged.has_sizes() && run.unified) {
    count_regions(figures, record);
    if (figures.get(humongous_before) == figures.get(humongous_after)) record.humongous_reclaimed = 0;
  }
  // Optional regions are collected as far as time allows.
  if (figures.get(optional_old).value_or(0) == 0) record.old_regions_collected = figures.get(old_collected);
  if (logged.kind != CollectionKind::full && !logged.promotion_failed && !logged.cut) record.failed_regions = 0;
  return record;
}

}  // namespace

void fill_g1_record(const LoggedRun& run, std::size_t index, Bytes heap_limit, CollectionRecord& record) {
  const LoggedCollection& logged = run.collections[index];
  record.reason = g1_pause_reason(run, index);
  record.average_known = false;
  if (logged.promotion_failed) record.promotion_failure = PromotionFailure::no_room;
  record.regional = regional_record_of(run, index);
  if (!logged.has_sizes()) return;
  record.eden_before = logged.regions->eden_before;
  record.survivor_before = logged.young.before - record.eden_before;
  record.survivor_after = logged.young.after;
  record.old_before = logged.old.before;
  record.old_after = logged.old.after;
  record.eden_capacity = logged.regions->next_eden;
  record.survivor_capacity = logged.young.after;
  record.old_capacity = logged.old.capacity;
  record.old_available = excess(heap_limit, logged.used_after());
}

std::optional<std::uint64_t> humongous_allocations_in(const LoggedRun& run) {
  if (run.collections.empty()) return std::nullopt;
  std::uint64_t sum = 0;
  for (const LoggedCollection& each : run.collections) {
    // What came before the first collection of a log that begins late is no part of it.
    if (&each == &run.collections.front() && !run.from_jvm_start && each.has_sizes() && run.unified) continue;
    if (!each.regions || !each.regions->humongous_allocations) return std::nullopt;
    sum += *each.regions->humongous_allocations;
  }
  return sum;
}

Bytes largest_humongous_in(const LoggedRun& run) {
  Bytes largest;
  for (const LoggedCollection& each : run.collections) {
    if (each.regions)
      largest = std::max(largest, each.regions->figures.get<Bytes>(largest_humongous_bytes).value_or(Bytes{}));
  }
  return largest;
}

}  // namespace gcsim
