#include "sim/studies/compare/other_cms_weight.h"

#include <algorithm>
#include <utility>
#include <variant>

#include "model/collectors/cms/rules.h"
#include "model/collectors/generational/rules.h"

namespace gcsim {
namespace {

VirtualClock clock_at(Duration uptime) {
  VirtualClock clock;
  clock.wait(uptime);
  return clock;
}

}  // namespace

OtherCmsWeight::OtherCmsWeight(const JvmSetup& simulated, const JvmSetup& derived)
    : OtherWeight(simulated, derived),
      starts_by_forecast_(!simulated.flags.use_cms_initiating_occupancy_only),
      most_old_(simulated.geometry.old.max),
      simulated_pace_(simulated.flags),
      derived_pace_(derived.flags) {}

void OtherCmsWeight::on_event(const GcEvent& event) {
  if (std::holds_alternative<event::RemarkBegan>(event)) remark_has_begun_ = true;
  const auto* began = std::get_if<event::PhaseBegan>(&event);
  if (began == nullptr || began->what.phase != GcPhase::pause) return;
  if (began->what.cause == GcCause::cms_initial_mark) {
    simulated_at_start_.emplace(Outlook{simulated_pace_, simulated_average()});
    derived_at_start_.emplace(Outlook{derived_pace_, derived_average()});
    young_capacity_at_start_ = young_capacity_;
    remark_has_begun_ = false;
  } else if (began->what.cause != GcCause::cms_final_remark || remark_has_begun_) {
    for (CMSStats* pace : {&simulated_pace_, &derived_pace_}) pace->record_young_begin(clock_at(began->uptime));
  }
}

Deriver::Verdict OtherCmsWeight::derive_collection(CollectionRecord& collection) {
  if (collection.pretenured != Bytes{}) return Verdict::unknown;
  if (const Verdict verdict = OtherWeight::derive_collection(collection); verdict != Verdict::agrees) return verdict;
  young_capacity_ = collection.eden_capacity + collection.survivor_capacity;
  // A full collection asks for room as it begins, to decide whether to compact.
  const bool agree =
      (collection.kind != CollectionKind::full || agree_on_room(collection.old_before)) &&
      agree_on_room(collection.old_after) &&
      (derived_at_start_ || agree_on_start(collection.old_after, collection.old_capacity, collection.old_capacity));
  return agree ? Verdict::agrees : Verdict::differs;
}

Deriver::Verdict OtherCmsWeight::derive_cycle(CycleRecord& cycle) {
  const std::optional<Outlook> simulated = std::exchange(simulated_at_start_, std::nullopt);
  const std::optional<Outlook> derived = std::exchange(derived_at_start_, std::nullopt);
  if (!simulated || !derived) return Verdict::unknown;
  const Bytes free = cycle.old_capacity - cycle.old_before;
  const std::optional<CycleForecast> own =
      forecast_of(simulated->pace, simulated->average, free, young_capacity_at_start_);
  if ((own ? std::optional(forecast_duration(own->time_until_full)) : std::nullopt) != cycle.time_until_full)
    return Verdict::unknown;

  if (const auto other = forecast_of(derived->pace, derived->average, free, young_capacity_at_start_)) {
    cycle.time_until_full = forecast_duration(other->time_until_full);
    if (cycle.reason.rule == rule::kPredictedFull) {
      const std::optional<Reason> reason = start_by_forecast(*other);
      if (!reason) return Verdict::differs;
      cycle.reason = *reason;
    }
  }
  if (quotes_average(cycle.reason.rule))
    cycle.reason.at(operand::kPaddedAvgPromoted) = derived->average.padded_average_promoted_in_bytes().count;
  if (cycle.outcome != CycleOutcome::completed) return Verdict::agrees;

  for (CMSStats* pace : {&simulated_pace_, &derived_pace_}) {
    pace->record_cycle_begin(clock_at(cycle.start));
    pace->record_cycle_end(clock_at(cycle.start + cycle.duration));
  }
  // The record does not say how far the generation has grown.
  const Bytes least_capacity = std::max(cycle.old_capacity, cycle.old_after);
  return agree_on_room(cycle.old_after) && agree_on_start(cycle.old_after, least_capacity, most_old_)
             ? Verdict::agrees
             : Verdict::differs;
}

Deriver::Verdict OtherCmsWeight::judge_end(const RunRecord& run) const {
  return run.pretenured == Bytes{} ? Verdict::agrees : Verdict::unknown;
}

bool OtherCmsWeight::agree_on_room(Bytes old_used) const {
  const Bytes room = most_old_ - old_used;
  return (room < simulated_average().padded_average_promoted_in_bytes()) ==
         (room < derived_average().padded_average_promoted_in_bytes());
}

bool OtherCmsWeight::agree_on_start(Bytes old_used, Bytes least_capacity, Bytes most_capacity) const {
  if (!starts_by_forecast_) return true;
  unsigned starts = 0;
  for (const Bytes capacity : {least_capacity, most_capacity}) {
    for (const auto& forecast :
         {forecast_of(simulated_pace_, simulated_average(), capacity - old_used, young_capacity_),
          forecast_of(derived_pace_, derived_average(), capacity - old_used, young_capacity_)}) {
      if (forecast && start_by_forecast(*forecast)) ++starts;
    }
  }
  return starts == 0 || starts == 4;
}

}  // namespace gcsim
