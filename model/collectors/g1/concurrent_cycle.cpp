#include "model/collectors/g1/concurrent_cycle.h"

#include <algorithm>
#include <span>
#include <utility>

#include "model/time/time_slice.h"
#include "model/tracing/pause.h"

namespace gcsim {
namespace {

// Root regions and rebuilding both go through the heap in the order of addresses.
Picoseconds cost_of_passing_over(const Object& object, const CostTable& costs) {
  return costs.sweep_block + costs.mark_byte_cms * object.scanned_size().count;
}

}  // namespace

void ConcurrentCycle::take_snapshot() {
  for (G1Region& region : heap_.regions.all()) {
    const bool is_marked = region.is_old_or_humongous() && !region.is_retained && !region.in_collection_set;
    region.mark_top = is_marked ? region.space.top : region.space.bottom;
  }
}

void ConcurrentCycle::start(const Reason& reason, bool is_undone, const std::vector<Oop>& failed) {
  const OldUsage old = heap_.usage().old;
  record_ = {.cycle = record_.cycle + 1,
             .after_gc = runtime_.collections,
             .reason = reason,
             .start = uptime(runtime_.clock),
             .old_before = old.used,
             .old_capacity = old.capacity};
  policy_.cycle_is_running = true;
  outcome_ = is_undone ? CycleOutcome::undone : CycleOutcome::completed;
  is_undone ? reset() : scan_root_regions(failed);
}

// The root regions are the survivors, and whatever else lies above a mark top.
void ConcurrentCycle::scan_root_regions(const std::vector<Oop>& failed) {
  enter(ConcurrentPhase::root_regions, Step::leave_root_regions);
  MarkingSnapshot& snapshot = heap_.snapshot;
  snapshot.begin(heap_.regions);
  const CostTable& costs = runtime_.costs();
  const auto scan = [&](Oop holder) {
    snapshot.thread.charge(cost_of_passing_over(heap_.objects[holder], costs));
    snapshot.keep_targets_of(holder);
  };
  heap_.for_each_above_mark_top([&](Oop object) { snapshot.add_new(object); });
  heap_.for_each_above_mark_top(scan);
  std::ranges::for_each(heap_.objects.settled_in_collection_set(), scan);
  spend(std::exchange(snapshot.thread.time, {}), marking_threads());
  // Marking goes on from these.
  for (const Oop object : failed) snapshot.keep(object);
  snapshot.keep_roots();
  snapshot.thread.charge(costs.full_class * runtime_.classes);
}

void ConcurrentCycle::wait_for_root_regions() {
  if (step_ != Step::leave_root_regions) return;
  runtime_.clock.wait_until(due_);
  run_due();
}

void ConcurrentCycle::run_due() {
  switch (step_) {
    case Step::leave_root_regions: leave(); return enter(ConcurrentPhase::mark, Step::mark);
    case Step::mark: return mark();
    case Step::preclean: return preclean();
    case Step::leave_preclean: leave(); return wait_for_pause(Step::remark, PauseKind::remark);
    case Step::remark: remark(); return enter(ConcurrentPhase::rebuild, Step::rebuild);
    case Step::rebuild: return rebuild();
    case Step::leave_rebuild: leave(); return wait_for_pause(Step::cleanup, PauseKind::cleanup);
    case Step::cleanup: cleanup(); return reset();
    case Step::leave_reset:
      leave();
      report(outcome_);
      [[fallthrough]];
    case Step::stop: policy_.cycle_is_running = false;
  }
}

void ConcurrentCycle::wait_for_pause(Step step, PauseKind kind) {
  step_ = step;
  due_ = runtime_.clock.now() + policy_.wait_before(kind);
}

void ConcurrentCycle::mark() {
  Worker& thread = heap_.snapshot.thread;
  bool has_more = true;
  while (has_more && thread.time < kTimeSliceLength * marking_threads())
    has_more = heap_.snapshot.marker().step(thread);
  // Discovery links a reference to the last, through the barrier.
  for (const Oop reference : heap_.snapshot.marker().take_discovered())
    heap_.dirty_card(card_of(to_bytes(heap_.place_of(reference, kNextPending))), heap_.collector_threads());
  spend(std::exchange(thread.time, {}), marking_threads());
  if (!has_more) step_ = Step::preclean;
}

void ConcurrentCycle::preclean() {
  leave();
  enter(ConcurrentPhase::preclean, Step::leave_preclean);
  MarkingSnapshot& snapshot = heap_.snapshot;
  for (const ReferenceKind kind : kReferenceKinds)
    snapshot.references.preclean(kind, snapshot.marker(), snapshot.thread);
  spend(std::exchange(snapshot.thread.time, {}), 1);
}

void ConcurrentCycle::remark() {
  const Duration start = runtime_.clock.now();
  {
    const Pause pause(runtime_, PauseKind::remark, GcCause::other);
    finish_marking();
    sweep_regions();
    if (rebuilds_sets_ && heap_.rules.groups_regions) find_candidates();
    policy_.fit_heap_to_use({});
    runtime_.update_heap_info_at_gc();
    region_ = object_ = 0;
  }
  record_.remark = runtime_.clock.now() - start;
  policy_.end_cycle_pause(PauseKind::remark, start);
}

void ConcurrentCycle::finish_marking() {
  const CostTable& costs = runtime_.costs();
  MarkingSnapshot& snapshot = heap_.snapshot;
  keep_what_is_new();
  while (snapshot.marker().step(snapshot.thread)) {
  }
  const unsigned workers = heap_.workers;
  runtime_.clock.run_collector(costs.cms_pause + costs.remark_class * runtime_.classes);
  runtime_.clock.run_collector(std::exchange(snapshot.thread.time, {}) / workers, workers);
  Executor executor(runtime_.clock, costs, workers, record_.workers);
  snapshot.references.set_active_lists(workers);
  record_.references = snapshot.references.process(snapshot.marker(), executor);
  record_.marked = snapshot.marker().traced();
  snapshot.end();
}

// A program can hold only what is in the snapshot or newer, so this marks nothing. But a trace can revive an object
// that was unreachable, and no pointer to one that is reclaimed may remain.
void ConcurrentCycle::keep_what_is_new() {
  MarkingSnapshot& snapshot = heap_.snapshot;
  snapshot.keep_roots();
  heap_.objects.for_each_fresh([&](Oop holder) { snapshot.keep_targets_of(holder); });
  for (const Oop holder : heap_.objects.settled_in_collection_set()) snapshot.keep_targets_of(holder);
  heap_.for_each_above_mark_top([&](Oop holder) { snapshot.keep_targets_of(holder); });
}

void ConcurrentCycle::sweep_regions() {
  const Bytes used = heap_.usage().old.used;
  const std::uint64_t free = heap_.regions.free();
  rebuilds_sets_ = false;
  for (G1Region& region : heap_.regions.all()) rebuilds_sets_ = sweep(region) || rebuilds_sets_;
  record_.swept = used - heap_.usage().old.used;
  record_.freed_regions = heap_.regions.free() - free;
}

// Reclaims the region's dead objects, or all of it. Returns whether its remembered set is to be rebuilt.
bool ConcurrentCycle::sweep(G1Region& region) {
  if (region.is_pinned || (region.kind != RegionKind::old && region.kind != RegionKind::humongous)) return false;
  Words marked;
  std::erase_if(region.objects, [&](const ObjectInRegion& each) {
    if (region.address_of(each) >= region.mark_top) return false;
    if (heap_.snapshot.is_marked(each.oop)) {
      marked += heap_.objects[each.oop].size();
      return false;
    }
    heap_.release(each.oop);
    return true;
  });
  const bool is_humongous = region.kind == RegionKind::humongous;
  if (!is_humongous && !region.is_retained) region.garbage = region.mark_top - region.space.bottom - marked;
  if (is_humongous ? region.objects.empty() : region.live() == Bytes{}) {
    is_humongous ? heap_.free_humongous(region) : heap_.free_region(region);
    return false;
  }
  region.objects_to_rebuild = region.objects.size();
  const bool is_wanted = is_humongous ? heap_.holds_leaf(region) : policy_.candidates.is_worth_tracking(region);
  if (!is_wanted || region.remembered != nullptr) return false;
  heap_.track(region, heap_.new_set(), false);
  return true;
}

void ConcurrentCycle::rebuild() {
  const CostTable& costs = runtime_.costs();
  const std::span<G1Region> regions = heap_.regions.all();
  Picoseconds time;
  if (rebuilds_sets_ && region_ == 0 && object_ == 0) heap_.add_statics_to_set();
  while (rebuilds_sets_ && region_ < regions.size() && time < kTimeSliceLength * marking_threads()) {
    if (object_ >= regions[region_].objects_to_rebuild) {
      ++region_;
      object_ = 0;
      continue;
    }
    const Oop holder = regions[region_].objects[object_++].oop;
    const Object& object = heap_.objects[holder];
    const Oop* const pointers = heap_.objects.pointers(holder).data();
    time += cost_of_passing_over(object, costs);
    if (rebuilt_.jumps_to({object.address(), object.end()})) time += costs.mark_distant_g1;
    for_each_pointer(object, {0, object.pointer_count}, [&](std::uint32_t index) {
      if (heap_.add_to_set(holder, index, pointers[index])) time += costs.merge_card;
    });
  }
  spend(time, marking_threads());
  if (!rebuilds_sets_ || region_ == regions.size()) step_ = Step::leave_rebuild;
}

void ConcurrentCycle::cleanup() {
  const Duration start = runtime_.clock.now();
  {
    const Pause pause(runtime_, PauseKind::cleanup, GcCause::other);
    runtime_.clock.run_collector(runtime_.costs().cms_pause / 2);
    for (G1Region& region : heap_.regions.all()) {
      if (!rebuilds_sets_ || !region.is_old_or_humongous() || region.remembered == nullptr) continue;
      region.set_is_complete = true;
      if (region.kind == RegionKind::humongous && !heap_.has_few_cards(region)) heap_.untrack(region);
    }
    if (heap_.rules.groups_regions) {
      policy_.candidates.sort_groups();
    } else if (rebuilds_sets_) {
      find_candidates();
    }
    record_.candidate_regions = policy_.candidates.count();
    record_.pruned_regions = record_.pruned_regions.value_or(0);
  }
  record_.cleanup = runtime_.clock.now() - start;
  policy_.end_cycle_pause(PauseKind::cleanup, start);
}

void ConcurrentCycle::find_candidates() { record_.pruned_regions = policy_.candidates.find(); }

void ConcurrentCycle::reset() {
  enter(ConcurrentPhase::reset, Step::leave_reset);
  spend(runtime_.costs().reset_card * (heap_.regions.capacity() / kCardSize), marking_threads());
}

void ConcurrentCycle::abandon(CycleOutcome outcome) {
  if (step_ == Step::stop) return;
  heap_.snapshot.abandon();
  // One that is only clearing its marks has done its work.
  report(step_ == Step::leave_reset ? outcome_ : outcome);
  due_ = runtime_.clock.now();
}

void ConcurrentCycle::finish() {
  if (step_ != Step::stop) report(step_ == Step::leave_reset ? outcome_ : CycleOutcome::unfinished);
}

// As many as a pause would have workers, if there are so many.
unsigned ConcurrentCycle::marking_threads() const {
  return std::min(runtime_.flags().conc_gc_threads, runtime_.config.worker_count_is_dynamic ? heap_.workers : ~0U);
}

void ConcurrentCycle::spend(Picoseconds cpu, unsigned threads) {
  const SpentSlice spent = run_in_background({cpu / threads, cpu}, runtime_.clock, runtime_.config.machine.processors);
  working_ += spent.working;
  due_ = spent.next_due;
}

void ConcurrentCycle::enter(ConcurrentPhase phase, Step next) {
  phase_ = phase;
  step_ = next;
  due_ = runtime_.clock.now();
  phase_began_ = uptime(runtime_.clock);
  working_ = {};
  runtime_.listener.on_event(event::ConcurrentPhaseBegan{phase, phase_began_});
}

void ConcurrentCycle::leave() {
  const Duration now = uptime(runtime_.clock);
  length_in(record_, phase_) = now - phase_began_;
  runtime_.listener.on_event(event::ConcurrentPhaseEnded{phase_, now, working_, now - phase_began_});
}

void ConcurrentCycle::report(CycleOutcome outcome) {
  step_ = Step::stop;
  record_.outcome = outcome;
  record_.duration = uptime(runtime_.clock) - record_.start;
  record_.young_collections = runtime_.collections - record_.after_gc;
  record_.old_after = heap_.usage().old.used;
  record_.largest_free_block = heap_.regions.largest_free_block();
  runtime_.listener.on_cycle(record_);
}

}  // namespace gcsim
