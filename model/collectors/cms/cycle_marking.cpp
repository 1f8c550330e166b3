#include "model/collectors/cms/cycle_marking.h"

#include <algorithm>
#include <functional>
#include <queue>
#include <utility>

#include "model/references/guards.h"
#include "model/spaces/card_scanning.h"
#include "model/time/timers.h"

namespace gcsim {
namespace {

void mark_targets(ObjectStore& objects, Marker& marker, Worker& worker, Oop holder) {
  for (Oop& pointer : objects.pointers(holder)) marker.mark(worker, pointer);
}

// The roots of the old generation, in the batches that workers claim: the young objects, and then the JVM's own roots.
class OldRoots {
 public:
  explicit OldRoots(Runtime& runtime) : runtime_(runtime), roots_(runtime.objects.roots()) {
    const ObjectStore& objects = runtime.objects;
    young_.assign(objects.settled_in_collection_set().begin(), objects.settled_in_collection_set().end());
    // Null has no pointers, and takes the time of an object that was skipped.
    objects.for_each_fresh_or_skipped([this](Oop oop) { young_.push_back(oop); });
    const ReferenceState& references = runtime.references;
    // The pending list is nearly always empty, and then is not charged for.
    if (references.newest_pending != Oop::null) roots_.push_back(references.newest_pending);
    roots_.push_back(references.newest_finalizer);
  }

  // `worker` does the work, and what it marks goes to the queue of `follower`. False if no batch is left.
  bool scan_batch(Marker& marker, Worker& worker, Worker& follower) {
    const bool of_young = next_young_ < young_.size();
    const std::span<Oop> batch = of_young ? claim(young_, next_young_) : claim(roots_, next_root_);
    worker.charge(runtime_.costs().scan_young_object * batch.size());
    for (Oop& oop : batch) {
      of_young ? mark_targets(runtime_.objects, marker, follower, oop) : marker.mark(follower, oop);
    }
    return !batch.empty();
  }

 private:
  static std::span<Oop> claim(std::span<Oop> all, std::size_t& next) {
    constexpr std::size_t kBatchSize = 256;
    const std::span<Oop> batch = all.subspan(next, std::min(kBatchSize, all.size() - next));
    next += batch.size();
    return batch;
  }

  Runtime& runtime_;
  std::vector<Oop> young_;
  std::vector<Oop> roots_;
  std::size_t next_young_ = 0;
  std::size_t next_root_ = 0;
};

}  // namespace

CycleMarking::CycleMarking(Runtime& runtime, CmsHeap& heap)
    : runtime_(runtime),
      heap_(heap),
      marks_(runtime.objects, Span::old),
      references_(
          runtime,
          {.span = Span::old,
           .discovery_is_atomic = false,
           .discovery_is_mt = runtime.flags().conc_gc_threads > 1,
           .processing_is_mt = runtime.flags().parallel_gc_threads > 1 && runtime.flags().parallel_ref_proc_enabled,
           .is_alive_non_header = &marks_},
          std::max(runtime.flags().parallel_gc_threads, runtime.flags().conc_gc_threads)),
      markers_(std::max(runtime.flags().conc_gc_threads, 1U)) {
  for (unsigned i = 0; i < markers_.size(); ++i) markers_[i].index = i;
}

Marker CycleMarking::make_marker() {
  return {runtime_, references_, marks_, {runtime_.costs().mark_object, runtime_.costs().mark_byte_cms}};
}

void CycleMarking::set_soft_policy(SoftReferences soft) {
  soft_ = soft;
  refresh_soft_policy();
}

void CycleMarking::mark_initially(Executor& executor) {
  Marker marker = make_marker();
  OldRoots roots(runtime_);
  const auto step = [&](Worker& worker) { return roots.scan_batch(marker, worker, markers_.front()); };
  runtime_.flags().cms_parallel_initial_mark_enabled ? executor.run("initial_mark", step, Stealing::none)
                                                     : executor.run_alone(step);
  heap_.mod_union.turn_on();
  survivors_scanned_after_.reset();
  if (runtime_.collections == 0) refresh_soft_policy();
  references_.enable_discovery();
}

std::optional<TimeSlice> CycleMarking::mark_on() {
  std::optional<ReferenceProcessorMTDiscoveryMutator> alone;
  if (markers_.size() == 1) alone.emplace(references_, false);

  Marker marker = make_marker();
  std::optional<TimeSlice> slice;
  for (Worker& worker : markers_) {
    while (worker.time < kTimeSliceLength && (marker.step(worker) || steal_for(worker))) {
      if (!slice) slice.emplace();
    }
    if (!slice) continue;
    slice->elapsed = std::max(slice->elapsed, worker.time);
    slice->cpu += std::exchange(worker.time, {});
  }
  return slice;
}

// A finger moves up through the marked objects. What is marked below it is scanned at once, and the rest in its turn.
// Models MarkFromRootsClosure.
std::optional<TimeSlice> CycleMarking::mark_on_in_pause() {
  if (markers_.size() > 1) return mark_on();
  Worker& worker = markers_.front();
  if (worker.queue.empty()) return std::nullopt;

  const ReferenceProcessorMTDiscoveryMutator alone(references_, false);
  Marker marker = make_marker();
  using Marked = std::pair<Address, Oop>;
  std::priority_queue<Marked, std::vector<Marked>, std::greater<>> ahead;
  Address finger{};
  while (!worker.queue.empty() || !ahead.empty()) {
    if (worker.queue.empty()) {
      finger = ahead.top().first + Words{1};
      worker.queue.push({ahead.top().second});
      ahead.pop();
    }
    const Oop oop = worker.queue.pop_newest().object;
    if (const Address address = runtime_.objects[oop].address(); address >= finger) {
      ahead.emplace(address, oop);
    } else {
      worker.queue.push({oop});
      marker.step(worker);
    }
  }
  return TimeSlice::of_one_thread(std::exchange(worker.time, {}));
}

// A queue's last entry stays, or a linked list would pass from thread to thread within one slice.
bool CycleMarking::steal_for(Worker& thief) {
  Worker& victim = *std::ranges::max_element(markers_, {}, &Worker::stealable);
  if (victim.stealable() <= 1) return false;
  thief.steal_from(victim);
  return true;
}

void CycleMarking::begin_pass() {
  const Bytes old_capacity = heap_.usage().old.capacity;
  const CostTable& costs = runtime_.costs();
  pass_ = {.changes = heap_.mod_union.take(runtime_.objects)};
  pass_.changes.cards.cover(old_capacity);
  if (discovers_by_referent(runtime_.flags())) add_listed_references_on_changed_cards();
  const Picoseconds cost = costs.clean_card * card_of(old_capacity) + costs.dirty_card * pass_.changes.card_count;
  // Null stands for the cards after the last object.
  pass_.changes.objects.push_back(Oop::null);
  pass_.cost_per_object = cost / pass_.changes.objects.size();
}

// All that lies on a changed card is scanned again. To an object that has not changed itself that does nothing, but
// for a listed reference under discovery by referent: it is turned down the second time, and so keeps its referent.
void CycleMarking::add_listed_references_on_changed_cards() {
  for (const Oop reference : references_.listed()) {
    if (runtime_.jdk().cms.discovery_dirties_card ||
        pass_.changes.cards.first_dirty_run(cards_under(runtime_.objects[reference])).size() > 0) {
      pass_.changes.objects.push_back(reference);
    }
  }
}

// An unmarked object needs no second look: it will be scanned if it is ever marked.
bool CycleMarking::rescan_next_change(Marker& marker, Worker& worker) {
  if (pass_.next == pass_.changes.objects.size()) return false;
  worker.charge(pass_.cost_per_object);
  ObjectStore& objects = runtime_.objects;
  const Oop oop = pass_.changes.objects[pass_.next++];
  if (!marks_.bits.test(oop)) return true;

  const Object& object = objects[oop];
  if (object.is_reference) {
    marker.scan_reference(worker, oop);
    return true;
  }
  const std::span<Oop> pointers = objects.pointers(oop);
  const CardRun cards = cards_under(object);
  for (CardRun run = pass_.changes.cards.first_dirty_run(cards); run.size() > 0;
       run = pass_.changes.cards.first_dirty_run({run.end, cards.end})) {
    const PointerRange range = pointers_on(run, object, runtime_.layout());
    for (Oop& pointer : pointers.subspan(range.first, range.end - range.first)) marker.mark(worker, pointer);
  }
  return true;
}

std::size_t CycleMarking::begin_preclean_pass(bool references, bool survivors) {
  const ReferenceProcessorMTDiscoveryMutator alone(references_, false);
  Marker marker = make_marker();
  Worker& worker = markers_.front();
  if (references) preclean_references(marker, worker);
  if (survivors) {
    // Every pass pays for this, but only the first after a young collection has much to find.
    ObjectStore& objects = runtime_.objects;
    worker.charge(runtime_.costs().scan_young_object * objects.settled_in_collection_set().size());
    if (std::exchange(survivors_scanned_after_, runtime_.collections) != runtime_.collections) {
      for (const Oop oop : objects.settled_in_collection_set()) mark_targets(objects, marker, worker, oop);
    }
  }
  begin_pass();
  return pass_.changes.card_count;
}

void CycleMarking::preclean_references(Marker& marker, Worker& worker) {
  for (const ReferenceKind kind : kReferenceKinds) {
    const Picoseconds start = worker.time;
    const TimedPhase phase{.phase = GcPhase::preclean_references, .references = kind};
    runtime_.listener.on_event(event::PhaseBegan{phase, uptime(runtime_.clock)});
    references_.preclean(kind, marker, worker);
    runtime_.listener.on_event(event::PhaseEnded{phase, uptime(runtime_.clock), to_duration(worker.time - start)});
  }
}

std::optional<TimeSlice> CycleMarking::preclean_on() {
  const ReferenceProcessorMTDiscoveryMutator alone(references_, false);
  Marker marker = make_marker();
  Worker& worker = markers_.front();
  const auto step = [&] { return marker.step(worker) || rescan_next_change(marker, worker); };
  if (!step()) return std::nullopt;
  while (worker.time < kTimeSliceLength && step()) {
  }
  return TimeSlice::of_one_thread(std::exchange(worker.time, {}));
}

void CycleMarking::rescan(Executor& executor) {
  const bool parallel = runtime_.flags().cms_parallel_remark_enabled && executor.worker_count() > 0;
  const TraceTime timer = runtime_.time({parallel ? GcPhase::parallel_rescan : GcPhase::serial_rescan});
  const ReferenceProcessorMTDiscoveryMutator discovery(references_, parallel && executor.worker_count() > 1);
  Marker marker = make_marker();
  OldRoots roots(runtime_);
  begin_pass();
  const auto from_roots = [&](Worker& worker) {
    return marker.step(worker) || roots.scan_batch(marker, worker, worker);
  };
  const auto from_changes = [&](Worker& worker) { return marker.step(worker) || rescan_next_change(marker, worker); };

  if (parallel) {
    return executor.run("remark", [&](Worker& worker) { return from_roots(worker) || from_changes(worker); });
  }
  const auto run_alone = [&](GcPhase phase, const auto& step) {
    const TraceTime part = runtime_.time({phase});
    executor.run_alone(step);
  };
  run_alone(GcPhase::rescan_changes, from_changes);
  run_alone(GcPhase::rescan_roots, from_roots);
}

ReferenceRecord CycleMarking::process_references(Executor& executor, SoftReferences soft) {
  heap_.mod_union.turn_off(runtime_.objects);
  pass_ = {};
  set_soft_policy(soft);
  if (references_.settings.processing_is_mt) references_.set_active_lists(executor.worker_count());
  ReferenceRecord record;
  {
    const TraceTime timer = runtime_.time({GcPhase::remark_references});
    Marker marker = make_marker();
    record = references_.process(marker, executor);
  }
  if (references_.settings.processing_is_mt) references_.balance_all_lists();
  references_.enqueue(executor);
  return record;
}

void CycleMarking::abandon() {
  marks_.bits.clear();
  heap_.mod_union.turn_off(heap_.objects);
  pass_ = {};
  for (Worker& worker : markers_) worker = {.index = worker.index};
  references_.take_over_from_cycle();
}

// The young collection is about to clean the dirty cards. During a cycle CMS cannot tell which of them a mutator
// dirtied, so it keeps them all for the next pass.
void CycleMarking::hand_over_cards() {
  if (!heap_.mod_union.is_on()) return heap_.mod_union.forget_cards();
  for (const CardRun run : heap_.cards.dirty_runs({0, card_of(heap_.usage().old.capacity)})) heap_.mod_union.note(run);
}

void CycleMarking::mark_promoted(std::span<const Oop> promoted) {
  if (!heap_.mod_union.is_on()) return;
  for (const Oop oop : promoted) {
    Object& object = heap_.objects[oop];
    const CardRun cards = cards_under(object);
    const bool has_slots = object.pointer_count > 0 && !object.is_instance;
    marks_.mark_new(oop);
    heap_.mod_union.note(oop, object, has_slots ? cards : CardRun{cards.first, cards.first + 1});
  }
}

// It has no pointers yet.
void CycleMarking::mark_pretenured(Oop object) {
  if (heap_.mod_union.is_on()) marks_.mark_new(object);
}

}  // namespace gcsim
