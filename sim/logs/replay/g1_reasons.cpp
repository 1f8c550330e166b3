#include "sim/logs/replay/g1_reasons.h"

#include <algorithm>
#include <array>
#include <initializer_list>

#include "model/collectors/g1/g1_rules.h"
#include "model/events/logged_rules.h"
#include "sim/logs/replay/stated_reasons.h"

namespace gcsim {
namespace {

using enum G1Figure;
using Count = std::optional<std::uint64_t>;

constexpr Count kUnknown;

// The operands are in the rule's order.
Reason reason_with(Rule rule, std::initializer_list<Count> operands) {
  Reason reason = unmeasured(rule);
  std::ranges::transform(operands, reason.operands.begin(), [](Count each) { return each.value_or(kUnknownOperand); });
  return reason;
}

Count sum_of(Count a, Count b) { return a && b ? Count{*a + *b} : kUnknown; }

// A collection and what came before it.
class G1Pause {
 public:
  G1Pause(const LoggedRun& run, std::size_t index)
      : run_(run),
        pause_(run.collections[index]),
        last_(index > 0 && !pause_.follows_gap ? &run.collections[index - 1] : nullptr),
        figures_(pause_.regions->figures) {}

  [[nodiscard]] Reason reason() const {
    if (pause_.cause == GcCause::system_gc) return {rule::kSystemGc};
    if (pause_.cause == GcCause::periodic_collection) return unmeasured(rule::kPeriodic);
    if (pause_.kind == CollectionKind::full) return of_full();
    if (is_for_humongous()) {
      return pause_.regions->step == CycleStep::concurrent_start
                 ? of_humongous_start()
                 : reason_with(rule::kHumongousNoRun, {kUnknown, kUnknown, free_regions_before()});
    }
    if (pause_.cause == GcCause::preventive_collection) {
      return reason_with(rule::kPreventive, {kUnknown, figures_.get(predicted_need), free_regions_before()});
    }
    if (pause_.cause == GcCause::evacuation_pause || pause_.cause == GcCause::unstated) return of_eden();
    return {rule::kStatedCause};
  }

  [[nodiscard]] Reason cycle_reason() const {
    const Reason why = reason();
    const bool eden_was_full = why.rule == rule::kYoungTargetReached || why.rule == rule::kRegionsExhausted ||
                               why.rule == rule::kPreventive || pause_.cause == GcCause::evacuation_pause;
    const bool was_asked_for = figures_.has(trigger_threshold_bytes) && !is_for_humongous();
    if (eden_was_full || (was_asked_for && pause_.cause == GcCause::gc_locker)) {
      const Count old =
          last_ != nullptr && last_->has_sizes() && run_.unified ? Count{last_->old.after.count} : kUnknown;
      return reason_with(rule::kOverMarkingThreshold, {was_asked_for ? figures_.get(trigger_occupancy_bytes) : old,
                                                       figures_.get(trigger_threshold_bytes)});
    }
    // GCLocker's pause starts a cycle that something else has asked for.
    return pause_.cause == GcCause::gc_locker ? Reason{rule::kUnstated} : why;
  }

 private:
  [[nodiscard]] Count in_regions(Bytes size) const {
    const std::optional<Bytes> region = run_.header.region_size;
    return region && pause_.has_sizes() ? Count{(size + *region / 2) / *region} : kUnknown;
  }

  // Up to JDK 8, old regions are given by what they hold, and so cannot be counted.
  [[nodiscard]] Count free_regions_in(Bytes heap) const {
    return run_.unified ? in_regions(excess(heap, pause_.used_before())) : kUnknown;
  }
  // With those that are not committed yet.
  [[nodiscard]] Count free_regions_before() const {
    return free_regions_in(std::max(pause_.heap.capacity, run_.header.max_heap.value_or(Bytes{})));
  }

  // Totals leave out what is unused in each region.
  [[nodiscard]] bool is_nearly_full() const { return pause_.heap.before > pause_.heap.capacity / 10 * 9; }

  // JDK 7 names no cause, unless it is asked to.
  [[nodiscard]] bool is_for_humongous() const {
    return pause_.cause == GcCause::humongous_allocation ||
           (pause_.cause == GcCause::unstated && figures_.get(trigger_request_bytes) > 0U);
  }

  [[nodiscard]] Reason of_humongous_start() const {
    if (figures_.get(trigger_request_bytes) > 0U) {
      return reason_with(rule::kHumongousStartsCycle,
                         {figures_.get(trigger_request_bytes), figures_.get(trigger_occupancy_bytes),
                          figures_.get(trigger_threshold_bytes)});
    }
    return reason_with(rule::kHumongousStartsCycle,
                       {kUnknown, pause_.has_sizes() && run_.unified ? Count{pause_.old.before.count} : kUnknown});
  }

  // G1 revises its target between pauses, and from JDK 9 on logs only the first.
  [[nodiscard]] Reason of_eden() const {
    const bool stated = pause_.cause != GcCause::unstated;
    const Count young = in_regions(pause_.young.before);
    if (const Count limit = figures_.get(eden_limit_bytes); limit && figures_.get(eden_bytes_before) >= limit) {
      return reason_with(rule::kYoungTargetReached, {kUnknown, young, young});
    }
    const Count target = last_ != nullptr && last_->has_sizes() ? in_regions(last_->young.capacity) : kUnknown;
    if (!stated) return {rule::kUnstated};
    if (figures_.has(eden_limit_bytes)) {
      return is_nearly_full() ? reason_with(rule::kRegionsExhausted, {kUnknown, young, target})
                              : Reason{rule::kStatedCause};
    }
    if (young && young == target) return reason_with(rule::kYoungTargetReached, {kUnknown, young, target});
    const Count free =
        free_regions_in(last_ != nullptr && last_->has_sizes() ? last_->heap.capacity : pause_.heap.capacity);
    if (free == 0U) return reason_with(rule::kRegionsExhausted, {kUnknown, young, target});
    const bool had_room = free || (pause_.sizes != Sizes::none && !is_nearly_full());
    return had_room ? reason_with(rule::kYoungTargetReached, {kUnknown, young}) : Reason{rule::kStatedCause};
  }

  [[nodiscard]] Reason of_full() const {
    if (pause_.is_requested()) return {rule::kStatedCause};
    const Count request = figures_.get(failed_request_bytes);
    // Without a cause, it takes a heap that the collection before has left as it is, and nearly full.
    const bool follows_at_once = last_ != nullptr && pause_.sizes != Sizes::none && last_->sizes != Sizes::none &&
                                 pause_.heap.before <= last_->heap.after + kMiB;
    const bool for_the_heap = pause_.cause != GcCause::unstated || request || (follows_at_once && is_nearly_full());
    if (!for_the_heap || last_ == nullptr || last_->is_requested()) {
      return {pause_.cause == GcCause::unstated ? rule::kUnjudged : rule::kStatedCause};
    }
    const std::optional<Bytes> region = run_.header.region_size;
    const Count needed =
        request && region ? Count{std::max<std::uint64_t>(align_up(Bytes{*request}, *region) / *region, 1)} : kUnknown;
    const Count free = free_regions_before();
    const bool after_full = last_->kind == CollectionKind::full && follows_at_once;
    return reason_with(after_full ? rule::kNoRegionsAfterFull : rule::kNoRegionsAfterYoung,
                       {request, needed, free, free <= 1U ? free : kUnknown});
  }

  const LoggedRun& run_;
  const LoggedCollection& pause_;
  const LoggedCollection* last_;
  const G1Figures& figures_;
};

}  // namespace

Reason g1_pause_reason(const LoggedRun& run, std::size_t index) { return G1Pause(run, index).reason(); }

Reason g1_cycle_reason(const LoggedRun& run, std::size_t index) { return G1Pause(run, index).cycle_reason(); }

std::optional<Reason> g1_young_length_reason(const LoggedRun& run, std::size_t index) {
  const G1Figures& figures = run.collections[index].regions->figures;
  const Count desired = figures.get(desired_young);
  const Count eden = figures.get(next_eden);
  const Count target = sum_of(eden, figures.get(survivors_after));
  if (!desired || !target || !figures.has(eden_by_pause)) return std::nullopt;
  if (target < desired) {
    return reason_with(rule::kYoungByReserve, {target, desired, figures.get(free_regions), figures.get(reserve)});
  }
  if (figures.get(eden_by_pause) == 0U) return reason_with(rule::kYoungFixed, {target});

  // The next pause gives the time that was predicted for that eden, if it has come to be so large.
  const bool has_next = index + 1 < run.collections.size() && !run.collections[index + 1].follows_gap;
  const G1Figures none;
  const G1Figures& next = has_next ? run.collections[index + 1].regions->figures : none;
  const Count eden_time = next.get(eden_before) == eden ? next.get(young_time) : kUnknown;
  const Count base = figures.get(next_base_time);
  const Count predicted = sum_of(base, eden_time);
  const Count goal = figures.has(pause_goal) ? figures.get(pause_goal) : next.get(pause_goal);
  if (desired >= figures.get(most_young)) return reason_with(rule::kYoungAtMost, {target, predicted, base, goal});
  if (desired <= figures.get(least_young)) return reason_with(rule::kYoungAtLeast, {target, predicted, base, goal});
  if (figures.get(eden_by_interval) > figures.get(eden_by_pause)) {
    return reason_with(rule::kYoungByInterval, {target, predicted});
  }
  if (!predicted || !goal || eden == 0U) return std::nullopt;
  if (*predicted + *eden_time / *eden > *goal)
    return reason_with(rule::kYoungByPauseGoal, {target, predicted, base, goal});
  // The survivors' prediction is not logged, but it is all that is left if the pause's is far from the goal.
  if (*predicted + next.get(old_time).value_or(0) > *goal / 2) return std::nullopt;
  return reason_with(rule::kYoungBySurvivors, {target, predicted, figures.get(free_regions)});
}

std::optional<Reason> g1_old_choice_reason(const G1Figures& figures) {
  constexpr auto kRules =
      std::to_array<Rule>({rule::kOldAll, rule::kOldLeast, rule::kOldMost, rule::kOldByPauseGoal, rule::kOldRetained});
  std::optional<OldStop> stop = figures.get<OldStop>(old_stop);
  const Count taken = figures.get(old_collected);
  if (!stop || taken == 0U) return std::nullopt;
  // The least are taken whatever the goal.
  if (stop == OldStop::pause_goal && taken && taken <= figures.get(least_old)) stop = OldStop::least;
  const Count all = stop == OldStop::all ? sum_of(taken, figures.get(optional_old)) : kUnknown;
  return reason_with(kRules.at(static_cast<std::size_t>(*stop)),
                     {figures.has(candidates) ? figures.get(candidates) : all, figures.get(least_old),
                      figures.get(most_old), figures.get(time_left)});
}

std::optional<Reason> g1_threshold_reason(const G1Figures& figures) {
  if (!figures.has(threshold_bytes)) return std::nullopt;
  if (figures.get(is_adaptive) != 1U) {
    return reason_with(rule::kStaticThreshold, {figures.get(threshold_percent), figures.get(committed_bytes)});
  }
  return reason_with(rule::kAdaptiveThreshold, {figures.get(room_bytes), figures.get(marking_time),
                                                figures.get(old_growth_bytes_per_s), figures.get(young_bytes)});
}

bool g1_ran_out_of_memory(const LoggedRun& run, std::size_t index) {
  const LoggedCollection& full = run.collections[index];
  return run.unified && full.has_sizes() && full.used_after() >= full.heap.capacity &&
         g1_pause_reason(run, index).rule == rule::kNoRegionsAfterFull;
}

}  // namespace gcsim
