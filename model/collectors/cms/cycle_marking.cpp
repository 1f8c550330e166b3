#include "model/collectors/cms/cycle_marking.h"

#include <algorithm>
#include <array>
#include <functional>
#include <queue>
#include <string_view>
#include <utility>

#include "model/references/guards.h"
#include "model/time/timers.h"
#include "model/tracing/evacuation.h"

namespace gcsim {
namespace {

constexpr std::array<std::string_view, kReferenceKinds.size()> kPrecleanScopes{
    "Preclean SoftReferences", "Preclean WeakReferences", "Preclean FinalReferences", "Preclean PhantomReferences"};

void mark_targets(ObjectStore& objects, Marker& marker, Worker& worker, Ref holder) {
  for (Ref& pointer : objects.pointers(holder)) marker.mark(worker, pointer);
}

// The roots of the old generation, in the batches that workers claim: the young objects, and then the JVM's own roots.
class OldRoots {
 public:
  explicit OldRoots(Runtime& runtime) : runtime_(runtime), roots_(runtime.heap.objects.held()) {
    const ObjectStore& objects = runtime.heap.objects;
    young_.assign(objects.settled_young().begin(), objects.settled_young().end());
    objects.for_each_fresh([this](Ref ref) { young_.push_back(ref); });
    const ReferenceState& references = runtime.references;
    if (references.newest_pending != Ref::null) roots_.push_back(references.newest_pending);
    roots_.push_back(references.newest_finalizer);
  }

  // `worker` does the work, and what it marks goes to the queue of `follower`. False if no batch is left.
  bool scan_batch(Marker& marker, Worker& worker, Worker& follower) {
    const bool of_young = next_young_ < young_.size();
    const std::span<Ref> batch = of_young ? claim(young_, next_young_) : claim(roots_, next_root_);
    worker.charge(runtime_.costs().scan_young_object * batch.size());
    for (Ref& ref : batch) {
      of_young ? mark_targets(runtime_.heap.objects, marker, follower, ref) : marker.mark(follower, ref);
    }
    return !batch.empty();
  }

 private:
  static std::span<Ref> claim(std::span<Ref> all, std::size_t& next) {
    constexpr std::size_t kBatchSize = 256;
    const std::span<Ref> batch = all.subspan(next, std::min(kBatchSize, all.size() - next));
    next += batch.size();
    return batch;
  }

  Runtime& runtime_;
  std::vector<Ref> young_;
  std::vector<Ref> roots_;
  std::size_t next_young_ = 0;
  std::size_t next_root_ = 0;
};

}  // namespace

CycleMarking::CycleMarking(const Flags& flags)
    : references_({.span = Span::old,
                   .discovery_is_atomic = false,
                   .discovery_is_mt = flags.conc_gc_threads > 1,
                   .processing_is_mt = flags.parallel_gc_threads > 1 && flags.parallel_ref_proc_enabled,
                   .is_alive_non_header = EarlyLiveness::marked_or_young},
                  std::max(flags.parallel_gc_threads, flags.conc_gc_threads)),
      markers_(std::max(flags.conc_gc_threads, 1U)) {
  for (unsigned i = 0; i < markers_.size(); ++i) markers_[i].index = i;
}

Marker CycleMarking::make_marker(Runtime& runtime) {
  return Marker::of_old_generation(runtime, references_, {runtime.costs().mark_object, runtime.costs().mark_byte_cms});
}

void CycleMarking::set_soft_policy(const Runtime& runtime, SoftReferences soft) {
  soft_ = soft;
  refresh_soft_policy(runtime);
}

void CycleMarking::mark_initially(Runtime& runtime, Executor& executor) {
  Marker marker = make_marker(runtime);
  OldRoots roots(runtime);
  const auto step = [&](Worker& worker) { return roots.scan_batch(marker, worker, markers_.front()); };
  runtime.flags().cms_parallel_initial_mark_enabled ? executor.run("initial_mark", step, Stealing::none)
                                                    : executor.run_alone(step);
  runtime.heap.mod_union.turn_on();
  survivors_scanned_after_.reset();
  if (runtime.collections == 0) refresh_soft_policy(runtime);
  references_.enable_discovery();
}

std::optional<Stint> CycleMarking::mark_on(Runtime& runtime) {
  std::optional<ReferenceProcessorMTDiscoveryMutator> alone;
  if (markers_.size() == 1) alone.emplace(references_, false);

  Marker marker = make_marker(runtime);
  std::optional<Stint> stint;
  for (Worker& worker : markers_) {
    while (worker.time < kStintLength && (marker.step(worker) || steal_for(worker))) {
      if (!stint) stint.emplace();
    }
    if (!stint) continue;
    stint->elapsed = std::max(stint->elapsed, worker.time);
    stint->cpu += std::exchange(worker.time, {});
  }
  return stint;
}

// A finger moves up through the marked objects. What is marked below it is scanned at once, and the rest in its turn.
// Models MarkFromRootsClosure.
std::optional<Stint> CycleMarking::mark_on_in_pause(Runtime& runtime) {
  if (markers_.size() > 1) return mark_on(runtime);
  Worker& worker = markers_.front();
  if (worker.queue.empty()) return std::nullopt;

  const ReferenceProcessorMTDiscoveryMutator alone(references_, false);
  Marker marker = make_marker(runtime);
  using Marked = std::pair<Address, Ref>;
  std::priority_queue<Marked, std::vector<Marked>, std::greater<>> ahead;
  Address finger{};
  while (!worker.queue.empty() || !ahead.empty()) {
    if (worker.queue.empty()) {
      finger = ahead.top().first + Words{1};
      worker.queue.push({ahead.top().second});
      ahead.pop();
    }
    const Ref ref = worker.queue.pop_newest().object;
    if (const Address address = runtime.heap.objects[ref].address(); address >= finger) {
      ahead.emplace(address, ref);
    } else {
      worker.queue.push({ref});
      marker.step(worker);
    }
  }
  return Stint::of_one_thread(std::exchange(worker.time, {}));
}

// A queue's last entry stays, or a linked list would pass from thread to thread within one stint.
bool CycleMarking::steal_for(Worker& thief) {
  Worker& victim = *std::ranges::max_element(markers_, {}, &Worker::stealable);
  if (victim.stealable() <= 1) return false;
  thief.steal_from(victim);
  return true;
}

void CycleMarking::begin_pass(Runtime& runtime, Bytes old_capacity) {
  const CostTable& costs = runtime.costs();
  pass_ = {.changes = runtime.heap.mod_union.take(runtime.heap.objects)};
  pass_.changes.cards.cover(old_capacity);
  if (discovers_by_referent(runtime.flags())) add_listed_references_on_changed_cards(runtime.heap.objects);
  const Picoseconds cost = costs.clean_card * card_of(old_capacity) + costs.dirty_card * pass_.changes.card_count;
  // Null stands for the cards after the last object.
  pass_.changes.objects.push_back(Ref::null);
  pass_.cost_per_object = cost / pass_.changes.objects.size();
}

// All that lies on a changed card is scanned again. To an object that has not changed itself that does nothing, but
// for a listed reference under discovery by referent: it is turned down the second time, and so keeps its referent.
void CycleMarking::add_listed_references_on_changed_cards(const ObjectStore& objects) {
  for (const Ref reference : references_.listed()) {
    if (pass_.changes.cards.first_dirty_run(cards_under(objects[reference])).size() > 0) {
      pass_.changes.objects.push_back(reference);
    }
  }
}

// An unmarked object needs no second look: it will be scanned if it is ever marked.
bool CycleMarking::rescan_next_change(Runtime& runtime, Marker& marker, Worker& worker) {
  if (pass_.next == pass_.changes.objects.size()) return false;
  worker.charge(pass_.cost_per_object);
  ObjectStore& objects = runtime.heap.objects;
  const Ref ref = pass_.changes.objects[pass_.next++];
  if (!objects.marked().test(ref)) return true;

  const Object& object = objects[ref];
  if (object.is_reference) {
    marker.scan_reference(worker, ref);
    return true;
  }
  const std::span<Ref> pointers = objects.pointers(ref);
  const CardRun cards = cards_under(object);
  for (CardRun run = pass_.changes.cards.first_dirty_run(cards); run.size() > 0;
       run = pass_.changes.cards.first_dirty_run({run.end, cards.end})) {
    const PointerRange range = pointers_on(run, object);
    for (Ref& pointer : pointers.subspan(range.first, range.end - range.first)) marker.mark(worker, pointer);
  }
  return true;
}

std::size_t CycleMarking::begin_preclean_pass(Runtime& runtime, Bytes old_capacity, bool references, bool survivors) {
  const ReferenceProcessorMTDiscoveryMutator alone(references_, false);
  Marker marker = make_marker(runtime);
  Worker& worker = markers_.front();
  if (references) preclean_references(runtime, marker, worker);
  if (survivors) {
    // Every pass pays for this, but only the first after a young collection has much to find.
    ObjectStore& objects = runtime.heap.objects;
    worker.charge(runtime.costs().scan_young_object * objects.settled_young().size());
    if (std::exchange(survivors_scanned_after_, runtime.collections) != runtime.collections) {
      for (const Ref ref : objects.settled_young()) mark_targets(objects, marker, worker, ref);
    }
  }
  begin_pass(runtime, old_capacity);
  return pass_.changes.card_count;
}

void CycleMarking::preclean_references(Runtime& runtime, Marker& marker, Worker& worker) {
  for (const ReferenceKind kind : kReferenceKinds) {
    const Picoseconds start = worker.time;
    runtime.log().on_scope_opened({kPrecleanScopes[static_cast<std::size_t>(kind)]}, uptime(runtime.clock));
    references_.preclean(runtime, kind, marker, worker);
    runtime.log().on_scope_closed(to_duration(worker.time - start), false);
  }
}

std::optional<Stint> CycleMarking::preclean_on(Runtime& runtime) {
  const ReferenceProcessorMTDiscoveryMutator alone(references_, false);
  Marker marker = make_marker(runtime);
  Worker& worker = markers_.front();
  const auto step = [&] { return marker.step(worker) || rescan_next_change(runtime, marker, worker); };
  if (!step()) return std::nullopt;
  while (worker.time < kStintLength && step()) {
  }
  return Stint::of_one_thread(std::exchange(worker.time, {}));
}

void CycleMarking::rescan(Runtime& runtime, Executor& executor, Bytes old_capacity) {
  const bool parallel = runtime.flags().cms_parallel_remark_enabled && executor.worker_count() > 0;
  const TraceTime timer(runtime.clock, runtime.log(), {parallel ? "Rescan (parallel) " : "Rescan (non-parallel) "});
  const ReferenceProcessorMTDiscoveryMutator discovery(references_, parallel && executor.worker_count() > 1);
  Marker marker = make_marker(runtime);
  OldRoots roots(runtime);
  begin_pass(runtime, old_capacity);
  const auto from_roots = [&](Worker& worker) {
    return marker.step(worker) || roots.scan_batch(marker, worker, worker);
  };
  const auto from_changes = [&](Worker& worker) {
    return marker.step(worker) || rescan_next_change(runtime, marker, worker);
  };

  if (parallel) {
    return executor.run("remark", [&](Worker& worker) { return from_roots(worker) || from_changes(worker); });
  }
  const auto run_alone = [&](std::string_view scope, const auto& step) {
    const TraceTime part(runtime.clock, runtime.log(), {scope});
    executor.run_alone(step);
  };
  run_alone("grey object rescan", from_changes);
  run_alone("root rescan", from_roots);
}

ReferenceRecord CycleMarking::process_references(Runtime& runtime, Executor& executor, SoftReferences soft) {
  runtime.heap.mod_union.turn_off(runtime.heap.objects);
  pass_ = {};
  set_soft_policy(runtime, soft);
  if (references_.settings.processing_is_mt) references_.set_active_lists(executor.worker_count());
  ReferenceRecord record;
  {
    const TraceTime timer(runtime.clock, runtime.log(), {"weak refs processing"});
    Marker marker = make_marker(runtime);
    record = references_.process(runtime, marker, executor);
  }
  // A trace has no classes, symbols or strings, but a log's readers expect these.
  for (const std::string_view scope : {"class unloading", "scrub symbol table", "scrub string table"}) {
    const TraceTime timer(runtime.clock, runtime.log(), {scope});
  }
  if (references_.settings.processing_is_mt) references_.balance_all_lists();
  references_.enqueue(runtime, executor);
  return record;
}

void CycleMarking::abandon(Heap& heap) {
  heap.mod_union.turn_off(heap.objects);
  pass_ = {};
  for (Worker& worker : markers_) worker = {.index = worker.index};
  references_.clean_up_discovered_references(heap.objects);
}

void CycleMarking::hand_over_cards(Heap& heap, Bytes old_capacity) {
  if (!heap.mod_union.is_on()) return heap.mod_union.forget_cards();
  for (const CardRun run : heap.cards.dirty_runs({0, card_of(old_capacity)})) heap.mod_union.note(run);
}

void CycleMarking::admit_promoted(Heap& heap, std::span<const Ref> promoted) {
  if (!heap.mod_union.is_on()) return;
  for (const Ref ref : promoted) {
    Object& object = heap.objects[ref];
    const CardRun cards = cards_under(object);
    const bool has_slots = object.pointer_count > 0 && !object.is_reference;
    heap.objects.marked().set(ref);
    heap.mod_union.note(ref, object, has_slots ? cards : CardRun{cards.first, cards.first + 1});
  }
}

// It has no pointers yet.
void CycleMarking::admit_allocated(Heap& heap, Ref object) {
  if (heap.mod_union.is_on()) heap.objects.marked().set(object);
}

}  // namespace gcsim
