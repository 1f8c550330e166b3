#include "model/collectors/g1/candidates.h"

#include <algorithm>
#include <functional>
#include <utility>

#include "model/collectors/g1/g1_flags.h"
#include "model/collectors/g1/g1_rules.h"
#include "model/collectors/g1/predictions.h"

namespace gcsim {
namespace {

// Of the time that is left for old regions, this share goes to optional ones. Retained ones get as much of the goal.
constexpr double kOptionalShare = 0.2;

Bytes reclaimable(const G1Region& region) { return region.space.capacity() - region.live(); }

std::uint64_t regions_in(const std::deque<RegionGroup>& groups) {
  std::uint64_t count = 0;
  for (const RegionGroup& group : groups) count += group.regions.size();
  return count;
}

RegionGroup take_first(std::deque<RegionGroup>& groups) {
  RegionGroup first = std::move(groups.front());
  groups.pop_front();
  return first;
}

}  // namespace

bool Candidates::is_worth_tracking(const G1Region& region) const {
  return region.live() < region.space.capacity() * kG1MixedGCLiveThresholdPercent.value_in(heap_.runtime.flags()) / 100;
}

std::uint64_t Candidates::least_of(std::uint64_t count) const {
  const std::uint64_t pauses = std::max<std::uint64_t>(1, kG1MixedGCCountTarget.value_in(heap_.runtime.flags()));
  return count == 0 ? 0 : (count - 1) / pauses + 1;
}

double Candidates::predict_ms(const RegionGroup& group) const {
  Bytes live;
  std::uint64_t objects = 0;
  for (const G1Region* region : group.regions) {
    live += region->live();
    objects += region->objects.size();
  }
  // Until a set is rebuilt, HotSpot goes by the pointers that marking followed, of which each live object had one at
  // least.
  const std::uint64_t cards = group.regions.front()->set_is_complete ? group.set()->size() : objects;
  constexpr PauseSort kMixed{.is_mixed = true};
  return predictor_.cards_ms(0, cards, kMixed) + predictor_.copy_ms(live, kMixed) +
         predictor_.old_regions_ms(group.regions.size());
}

// By the bytes that each frees in a millisecond.
void Candidates::sort(std::deque<RegionGroup>& groups) const {
  std::vector<std::pair<double, RegionGroup>> rated;
  for (RegionGroup& group : groups) {
    Bytes freed;
    for (const G1Region* region : group.regions) freed += reclaimable(*region);
    const double rate = as_number(freed) / predict_ms(group);
    rated.emplace_back(rate, std::move(group));
  }
  std::ranges::stable_sort(rated, std::greater{}, [](const auto& each) { return each.first; });
  std::ranges::transform(rated, groups.begin(), [](auto& each) { return std::move(each.second); });
}

std::uint64_t Candidates::find() {
  const Flags& flags = heap_.runtime.flags();
  std::deque<RegionGroup> found;
  for (G1Region& region : heap_.regions.all()) {
    if (region.kind != RegionKind::old || region.remembered == nullptr || region.is_retained) continue;
    if (&region != heap_.kept_old_region && is_worth_tracking(region)) {
      found.push_back({{&region}});
    } else {
      heap_.untrack(region);
    }
  }
  sort(found);

  const std::uint64_t before = found.size();
  Bytes allowed_waste = heap_.regions.capacity() * kG1HeapWastePercent.value_in(flags) / 100;
  for (; found.size() > least_of(before); found.pop_back()) {
    G1Region& worst = *found.back().regions.front();
    if (reclaimable(worst) > allowed_waste) break;
    allowed_waste -= reclaimable(worst);
    heap_.untrack(worst);
  }
  const std::uint64_t pruned = before - found.size();
  least_per_pause_ = least_of(found.size());

  // The first group is what the first pause must take.
  for (std::uint64_t size = least_per_pause_; !found.empty(); size = kG1OldCSetGroupSize.value_in(flags)) {
    RegionGroup& group = from_marking_.emplace_back(take_first(found));
    while (heap_.rules.groups_regions && group.regions.size() < size && !found.empty()) {
      group.regions.push_back(take_first(found).regions.front());
      group.regions.back()->remembered = group.set();
    }
  }
  return pruned;
}

void Candidates::retain(G1Region& region) {
  heap_.track(region, heap_.new_set(), true);
  region.is_retained = true;
  retained_.push_back({{&region}, true});
}

void Candidates::abandon() {
  for (std::deque<RegionGroup>* groups : {&from_marking_, &retained_}) {
    for (const RegionGroup& group : std::exchange(*groups, {})) {
      for (G1Region* region : group.regions) heap_.untrack(*region);
    }
  }
}

std::uint64_t Candidates::count() const { return regions_in(from_marking_); }

std::vector<const RegionGroup*> Candidates::least_groups() const {
  std::vector<const RegionGroup*> groups;
  std::uint64_t regions = 0;
  for (auto group = from_marking_.begin(); group != from_marking_.end() && regions < least_per_pause_; ++group) {
    groups.push_back(&*group);
    regions += group->regions.size();
  }
  if (!retained_.empty()) groups.push_back(&retained_.front());
  return groups;
}

OldChoice Candidates::choose(bool is_mixed, bool young_is_fixed, double time_left_ms) {
  OldChoice choice;
  if (is_mixed) choose_from_marking(young_is_fixed, time_left_ms, choice);
  if (!retained_.empty()) choose_retained(time_left_ms, choice);
  return choice;
}

void Candidates::choose_from_marking(bool young_is_fixed, double& time_left_ms, OldChoice& choice) {
  const std::uint64_t percent = kG1OldCSetRegionThresholdPercent.value_in(heap_.runtime.flags());
  const std::uint64_t most = std::max(least_per_pause_, heap_.regions.share_of_committed(percent));
  Reason reason{rule::kOldAll, {count(), least_per_pause_, most, ms_to_ns(time_left_ms)}};
  const double for_optional = time_left_ms * kOptionalShare;
  for (std::uint64_t taken = 0; !from_marking_.empty();) {
    if (taken >= most) {
      reason.rule = most == least_per_pause_ ? Rule{rule::kOldLeast} : Rule{rule::kOldMost};
      break;
    }
    const double predicted = predict_ms(from_marking_.front());
    time_left_ms = std::max(0.0, time_left_ms - predicted);
    const bool must = taken < least_per_pause_;
    if (!must && (young_is_fixed || time_left_ms == 0)) {
      reason.rule = taken == least_per_pause_ ? Rule{rule::kOldLeast} : Rule{rule::kOldByPauseGoal};
      break;
    }
    taken += from_marking_.front().regions.size();
    if (must || time_left_ms > for_optional) {
      choice.initial.push_back(take_first(from_marking_));
      choice.predicted_ms += predicted;
    } else {
      choice.optional.push_back(take_first(from_marking_));
    }
  }
  choice.reason = reason;
}

// In the order in which they failed, as HotSpot never rates them. One is taken even if there is no time for it.
void Candidates::choose_retained(double time_left_ms, OldChoice& choice) {
  double budget_ms = static_cast<double>(heap_.runtime.flags().max_gc_pause_millis) * kOptionalShare;
  time_left_ms = std::min(time_left_ms, budget_ms);
  if (!choice.reason) {
    choice.reason = {rule::kOldRetained, {retained_.size(), 1, retained_.size(), ms_to_ns(time_left_ms)}};
  }
  for (bool has_overrun = false; !retained_.empty();) {
    const double predicted = predict_ms(retained_.front());
    if (predicted <= time_left_ms || !std::exchange(has_overrun, true)) {
      choice.initial.push_back(take_first(retained_));
      choice.predicted_ms += predicted;
    } else if (predicted <= budget_ms) {
      choice.optional.push_back(take_first(retained_));
    } else {
      break;
    }
    time_left_ms = std::max(0.0, time_left_ms - predicted);
    budget_ms = std::max(0.0, budget_ms - predicted);
  }
}

void Candidates::put_back(std::deque<RegionGroup> unused) {
  for (; !unused.empty(); unused.pop_back()) {
    (unused.back().is_retained ? retained_ : from_marking_).push_front(std::move(unused.back()));
  }
}

}  // namespace gcsim
