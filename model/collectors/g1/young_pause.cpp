#include "model/collectors/g1/young_pause.h"

#include <algorithm>
#include <deque>
#include <utility>

#include "model/collectors/g1/g1_flags.h"
#include "model/collectors/g1/g1_rules.h"
#include "model/collectors/g1/predictions.h"
#include "model/collectors/g1/regional_pause.h"
#include "model/tracing/age_table.h"

namespace gcsim {
namespace {

void record_evacuation(const Evacuation& evacuation, const CopyDestination& survivor, const CopyDestination& old,
                       const PauseWork& work, CollectionRecord& record) {
  RegionalRecord& regional = record.regional.value();
  CopyVolumes& copies = record.copies;
  copies.survivor_buffer_waste = survivor.growth() - copies.copied;
  regional.promoted = old.growth() - evacuation.moved_old();
  copies.old_buffer_waste = *regional.promoted - copies.promoted_aged - copies.promoted_overflowed;
  regional.old_regions_collected = work.old_regions;
  regional.merging = work.merging;
  regional.evacuating = work.evacuating;
  regional.card_scanning = work.scanning;
  regional.paging = to_duration((survivor.paging() + old.paging()) / regional.workers.value());
  if (evacuation.failed()) record.promotion_failure = PromotionFailure::no_room;
}

}  // namespace

YoungPauses::YoungPauses(G1Heap& heap, G1Policy& policy, ConcurrentCycle& cycle)
    : heap_(heap),
      runtime_(heap.runtime),
      policy_(policy),
      cycle_(cycle),
      references_(runtime_,
                  {.span = Span::young,
                   .discovery_is_mt = runtime_.flags().parallel_gc_threads > 1,
                   .processing_is_mt = runtime_.flags().parallel_ref_proc_enabled},
                  runtime_.flags().parallel_gc_threads),
      survivor_plabs_(runtime_.config, runtime_.flags().young_plab_size),
      old_plabs_(runtime_.config, runtime_.flags().old_plab_size),
      tenuring_threshold_(runtime_.flags().max_tenuring_threshold) {}

void YoungPauses::collect(GcCause cause, const Reason& reason) {
  policy_.refinement.catch_up();
  const auto [step, cycle_reason] = policy_.begin_pause();
  bool starts_marking = false;
  const auto work = [&, step = step](CollectionRecord& record) {
    starts_marking = run(step, record);
    return tenuring_threshold_;
  };
  run_pause(heap_, step == CycleStep::mixed ? CollectionKind::mixed : CollectionKind::young, cause, reason, work);
  if (cycle_reason) cycle_.start(*cycle_reason, !starts_marking, std::exchange(failed_at_start_, {}));
}

bool YoungPauses::run(CycleStep step, CollectionRecord& record) {
  cycle_.wait_for_root_regions();
  const Duration start = runtime_.clock.now();
  RegionalRecord& regional = record.regional.value();
  regional.step = step;
  PauseWork work{.pending_cards = heap_.log.size()};
  CollectionSet set = choose_regions(regional);
  if (step == CycleStep::concurrent_start) cycle_.take_snapshot();
  const Bytes old_growth = evacuate(set, record, work);
  runtime_.update_heap_info_at_gc();
  policy_.grow_if_pauses_are_dear();
  work.whole = runtime_.clock.now() - start;
  const bool starts_marking = step == CycleStep::concurrent_start &&
                              (record.cause != GcCause::humongous_allocation || policy_.is_over_threshold());
  policy_.end_pause(
      {step, record.cause, start, record.promotion_failed(), starts_marking, set.eden.size(), old_growth, work},
      regional);
  return starts_marking;
}

// The threshold follows from the ages that the last pause found.
std::uint64_t YoungPauses::plan_survivors() {
  const Flags& flags = runtime_.flags();
  const std::uint64_t wanted = (heap_.young_target + flags.survivor_ratio - 1) / flags.survivor_ratio;
  desired_survivor_size_ = desired_survivor_size(heap_.regions.region_size() * wanted, flags);
  tenuring_threshold_ = flags.always_tenure || flags.never_tenure
                            ? flags.max_tenuring_threshold
                            : compute_tenuring_threshold(ages_, desired_survivor_size_, flags);
  return std::min(wanted, heap_.regions.available());
}

YoungPauses::CollectionSet YoungPauses::choose_regions(RegionalRecord& record) {
  const double young_ms = policy_.predict_young_ms();
  CollectionSet set{.eden = heap_.eden.take_regions(), .survivors = std::exchange(heap_.survivors, {})};
  for (const std::vector<G1Region*>* young : {&set.eden, &set.survivors}) {
    for (G1Region* region : *young) region->in_collection_set = true;
  }
  set.choice = policy_.candidates.choose(record.step == CycleStep::mixed, policy_.young_is_fixed(),
                                         std::max(0.0, policy_.goal_ms() - young_ms));
  for (const RegionGroup& group : set.choice.initial) {
    for (G1Region* region : group.regions) region->in_collection_set = true;
  }
  for (const RegionGroup& group : set.choice.optional) {
    for (G1Region* region : group.regions) region->is_optional = true;
  }
  record.predicted_pause = from_ms(young_ms + set.choice.predicted_ms);
  record.old_choice = set.choice.reason;
  return set;
}

void YoungPauses::join(const RegionGroup& group, CollectionSet& set) {
  for (G1Region* region : group.regions) {
    heap_.untrack(*region);
    region->in_collection_set = true;
    region->is_optional = false;
    for (const ObjectInRegion& each : std::exchange(region->objects, {})) heap_.objects.join_collection_set(each.oop);
    set.old.push_back(region);
  }
}

// The sets that the first round merges, in order. Those of humongous arrays come first, and start again empty: the
// pause logs each pointer to them that it finds.
std::vector<std::shared_ptr<RememberedSet>> YoungPauses::take_sets(const CollectionSet& set) {
  std::vector<std::shared_ptr<RememberedSet>> sets;
  for (G1Region& region : heap_.regions.all()) {
    region.may_be_reclaimed = region.kind == RegionKind::humongous && region.set_is_complete &&
                              heap_.holds_leaf(region) && heap_.has_few_cards(region);
    if (region.may_be_reclaimed && region.remembered->size() > 0)
      sets.push_back(std::exchange(region.remembered, heap_.new_set()));
  }
  if (heap_.rules.groups_regions) {
    sets.push_back(std::exchange(heap_.young_set, heap_.new_set()));
    for (const RegionGroup& group : set.choice.initial) sets.push_back(group.set());
  } else {
    for (const G1Region& region : heap_.regions.all()) {
      if (region.in_collection_set) sets.push_back(region.remembered);
    }
  }
  return sets;
}

Bytes YoungPauses::evacuate(CollectionSet& set, CollectionRecord& record, PauseWork& work) {
  const Duration start = runtime_.clock.now();
  RegionalRecord& regional = record.regional.value();
  CopyDestination survivor(heap_, RegionKind::survivor, survivor_plabs_, plan_survivors());
  CopyDestination old(heap_, RegionKind::old, old_plabs_, kUnlimited);
  promoted_.clear();
  G1Evacuation evacuation(heap_, record, promoted_, {survivor, old, references_, tenuring_threshold_, heap_.workers},
                          work);
  // Roots are visited in the order of their allocation, whatever their regions.
  if (set.choice.reason) evacuation.roots = heap_.objects.roots();
  const std::vector<std::shared_ptr<RememberedSet>> sets = take_sets(set);
  for (const RegionGroup& group : set.choice.initial) join(group, set);
  evacuation.run([&] {
    evacuation.evacuate(sets);
    evacuate_optional(evacuation, set, start);
  });
  survivor.finish();
  old.finish();
  evacuation.hand_over_logs();
  policy_.record_survival(set.eden, set.survivors);

  const Bytes failed_young = settle_regions(regional, work);
  regional.humongous_reclaimed = reclaim_humongous();
  evacuation.finish();

  work.young_regions = set.eden.size() + set.survivors.size();
  work.old_regions = set.old.size();
  const Picoseconds per_region = runtime_.costs().free_region / heap_.workers;
  runtime_.clock.run_collector(per_region * (work.young_regions + work.old_regions), heap_.workers);
  work.per_region = to_duration(per_region);

  record_evacuation(evacuation, survivor, old, work, record);
  ages_ = record.ages;
  runtime_.listener.on_event(event::TenuringThresholdSet{desired_survivor_size_, tenuring_threshold_, &ages_});
  return failed_young + (heap_.rules.old_growth_has_direct_copies ? old.handed_out() : old.in_buffers());
}

Bytes YoungPauses::settle_regions(RegionalRecord& record, PauseWork& work) {
  Bytes failed_young;
  record.failed_regions = 0;
  for (G1Region& region : heap_.regions.all()) {
    if (region.has_failed()) {
      if (region.is_young()) failed_young += region.space.capacity();
      ++*record.failed_regions;
      keep_failed_region(region, record.step == CycleStep::concurrent_start);
    } else if (region.in_collection_set) {
      work.copied += to_bytes(region.surviving);
      heap_.free_region(region);
    } else if (!region.arrivals.empty()) {
      for (const ObjectInRegion& each : region.arrivals) heap_.snapshot.add_new(each.oop);
      region.settle_arrivals();
    }
  }
  return failed_young;
}

void YoungPauses::evacuate_optional(G1Evacuation& evacuation, CollectionSet& set, Duration start) {
  constexpr double kShareOfTimeLeft = 0.75;
  std::deque<RegionGroup>& optional = set.choice.optional;
  while (!evacuation.failed() && !optional.empty()) {
    double time_left_ms = (policy_.goal_ms() - to_ms(runtime_.clock.now() - start)) * kShareOfTimeLeft;
    std::vector<std::shared_ptr<RememberedSet>> sets;
    for (; !optional.empty(); optional.pop_front()) {
      time_left_ms -= policy_.candidates.predict_ms(optional.front());
      if (time_left_ms < 0) break;
      sets.push_back(optional.front().set());
      join(optional.front(), set);
    }
    if (sets.empty()) break;
    evacuation.evacuate(sets);
  }
  for (const RegionGroup& group : optional) {
    for (G1Region* region : group.regions) region->is_optional = false;
  }
  if (!optional.empty() && set.choice.reason->rule != rule::kOldRetained) {
    evacuation.record.regional.value().old_choice.value().rule = rule::kOldByPauseGoal;
  }
  policy_.candidates.put_back(std::move(optional));
}

// It becomes old whole, with its dead parts filled.
void YoungPauses::keep_failed_region(G1Region& region, bool starts_cycle) {
  heap_.untrack(region);
  heap_.regions.set_kind(region, RegionKind::old);
  region.settle_arrivals();
  region.touch_pages();
  region.in_collection_set = false;
  region.surviving = {};
  region.objects_to_rebuild = 0;
  region.mark_top = region.space.bottom;
  region.garbage = region.space.top - region.space.bottom;
  for (const ObjectInRegion& each : region.objects) {
    heap_.objects.leave_collection_set(each.oop);
    heap_.snapshot.add_new(each.oop);
    region.garbage -= heap_.objects[each.oop].size();
  }
  const Bytes to_retain =
      region.space.capacity() * kG1RetainRegionLiveThresholdPercent.value_in(runtime_.flags()) / 100;
  if (heap_.rules.retains_failed_regions() && region.live() < to_retain) {
    policy_.candidates.retain(region);
  } else if (starts_cycle) {
    region.mark_top = region.space.top;
    for (const ObjectInRegion& each : region.objects) failed_at_start_.push_back(each.oop);
  }
}

std::uint64_t YoungPauses::reclaim_humongous() {
  for (const Oop handle : runtime_.references.jni_weak_handles) heap_.region_of(handle).may_be_reclaimed = false;
  std::uint64_t reclaimed = 0;
  for (G1Region& region : heap_.regions.all()) {
    if (!std::exchange(region.may_be_reclaimed, false)) continue;
    const Oop array = region.objects.front().oop;
    if (heap_.objects.root_count(array) > 0) continue;
    if (region.mark_top > region.space.bottom) heap_.snapshot.forget(array);
    heap_.release(array);
    heap_.free_humongous(region);
    ++reclaimed;
  }
  return reclaimed;
}

}  // namespace gcsim
