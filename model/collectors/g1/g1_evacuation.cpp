#include "model/collectors/g1/g1_evacuation.h"

#include <algorithm>
#include <utility>

#include <boost/range/adaptor/reversed.hpp>

namespace gcsim {
namespace {

constexpr std::uint32_t kRestOfArray = WorkItem::kRestOfArray;
// In place of an array: the item is the head of the finalizer list.
constexpr Oop kFinalizerList = Oop::null;

}  // namespace

G1Evacuation::G1Evacuation(G1Heap& heap, CollectionRecord& collection, FlatArray<Oop>& promoted, const Setup& setup,
                           PauseWork& work)
    : Evacuation(heap.runtime, collection, promoted, heap.runtime.costs().promote_object),
      work_(work),
      heap_(heap),
      setup_(setup),
      executor_(runtime.clock, costs, setup.workers, collection.workers),
      card_roots_(heap),
      chunk_(runtime.flags().par_gc_array_scan_chunk),
      trim_floor_(runtime.flags().gc_drain_stack_target_size),
      copiers_(setup.workers,
               {setup.survivor.new_lab(setup.workers), setup.old.new_lab(setup.workers), setup.tenuring_threshold}) {
  heap.tracked_objects.cover(objects.dense_count());
  heap.snapshot.cover();
}

void G1Evacuation::run(const std::function<void()>& rounds) {
  ReferenceProcessor& references = setup_.references;
  references.set_active_lists(setup_.workers);
  if (!heap_.rules.discovers_by_last_soft_policy) references.setup_policy(SoftReferences::by_policy);
  references.enable_discovery();
  rounds();
  references.setup_policy(SoftReferences::by_policy);
  record.references = references.process(*this, executor_);
  for (Copier& copier : copiers_) {
    setup_.survivor.retire(copier.survivor);
    setup_.old.retire(copier.old);
  }
}

void G1Evacuation::evacuate(std::span<const std::shared_ptr<RememberedSet>> sets) {
  merge(sets);
  next_root_ = 0;
  has_pushed_finalizers_ = false;
  for (Copier& copier : copiers_) copier.claim = {};
  // A holder that has itself joined the collection set is scanned if it is reached.
  std::erase_if(into_optional_, [&](WorkItem item) {
    if (!objects.in_collection_set(objects.pointers(item.object)[item.index])) return false;
    if (is_live(item.object)) extra_roots_.push_back(item);
    return true;
  });

  const Duration start = runtime.clock.now();
  const std::uint64_t scanned_before = work_.scanned_cards;
  executor_.run("evacuate", [this](Worker& worker) { return step_from_roots(worker); });
  Duration busy = lose_to_cold_start(start, setup_.workers) * setup_.workers;
  for (const WorkerRecord& each : std::span(record.workers).last(setup_.workers)) busy += each.busy + each.stealing;
  const Duration scanning = to_duration(costs.dirty_card * (work_.scanned_cards - scanned_before));
  work_.scanning += scanning / setup_.workers;
  work_.copying += std::max(Duration{}, busy - scanning) / setup_.workers;
  work_.evacuating += runtime.clock.now() - start;
}

void G1Evacuation::merge(std::span<const std::shared_ptr<RememberedSet>> sets) {
  std::uint64_t merged = 0;
  for (const std::shared_ptr<RememberedSet>& set : sets) merged += card_roots_.merge(*set);
  work_.set_cards += merged;
  if (!std::exchange(has_merged_log_, true)) merged += work_.logged_cards = card_roots_.merge_log();
  const Picoseconds time = costs.merge_card * merged / setup_.workers;
  runtime.clock.run_collector(time, setup_.workers);
  work_.merging += to_duration(time);
}

// After each root or run of cards, a long queue is trimmed, but leaves something for thieves.
inline bool G1Evacuation::step_from_roots(Worker& worker) {
  Copier& copier = copiers_[worker.index];
  if (copier.is_trimming && drain_one(worker, copier, trim_floor_)) return true;
  copier.is_trimming = false;
  if (next_root_ == kUnlimited || !take_next_root(worker, copier)) return drain_one(worker, copier, 0);
  copier.is_trimming = worker.queue.size() > 2 * trim_floor_ + 1 || worker.queue.has_overflow();
  return true;
}

[[gnu::noinline]] bool G1Evacuation::take_next_root(Worker& worker, Copier& copier) {
  if (next_root_ <= roots.size()) {
    const std::size_t number = next_root_++;
    evacuate_root(worker, copier, number == 0 ? runtime.references.newest_pending : roots[number - 1]);
  } else if (const std::optional<CardRun> run = card_roots_.next_run(copier.claim)) {
    CardRoots::Claim& claim = copier.claim;
    if (claim.scanned_to >= to_words(run->high())) return true;
    if (run->first == kStaticsCard) push_finalizer_list(worker, copier, true);
    work_.scanned_cards += run->size();
    worker.charge(costs.dirty_card * run->size());
    claim.scanned_to =
        scan_cards(heap_, *claim.region, *run, claim.scanned_to,
                   [&](Oop holder, std::uint32_t index, Oop target) { push(worker, copier, holder, index, target); });
  } else if (!extra_roots_.empty()) {
    worker.queue.push(extra_roots_.back());
    extra_roots_.pop_back();
  } else if (!has_pushed_finalizers_) {
    push_finalizer_list(worker, copier, false);
  } else {
    // Another worker may still have some of its chunk left.
    if (std::ranges::all_of(copiers_, [](const Copier& each) { return each.claim.rest.size() == 0; })) {
      next_root_ = kUnlimited;
    }
    return false;
  }
  return true;
}

void G1Evacuation::evacuate_root(Worker& worker, Copier& copier, Oop& root) {
  if (objects.in_collection_set(root) && !is_forwarded(objects.settle(root))) copy(worker, copier, root);
}

void G1Evacuation::push_finalizer_list(Worker& worker, Copier& copier, bool scans_its_card) {
  has_pushed_finalizers_ = true;
  if (objects.count_evacuating(runtime.references.newest_finalizer) != 0) {
    worker.queue.push({kFinalizerList, kRestOfArray});
  } else if (scans_its_card) {
    visit_finalizer_list(worker, copier);
  }
}

[[gnu::noinline]] void G1Evacuation::visit_finalizer_list(Worker& worker, Copier& copier) {
  Oop& head = runtime.references.newest_finalizer;
  evacuate_root(worker, copier, head);
  if (is_remembered(objects.settle(head)) && heap_.has_statics_card()) log_once(copier, kStaticsCard);
}

[[gnu::flatten]] bool G1Evacuation::drain_one(Worker& worker, Copier& copier, std::size_t floor) {
  return worker.queue.drain_one(floor, true, [&](WorkItem item) {
    if ((item.index & kRestOfArray) == 0) {
      visit(worker, copier, item.object, item.index);
    } else if (item.object == kFinalizerList) {
      visit_finalizer_list(worker, copier);
    } else if (const std::uint32_t first = item.index & ~kRestOfArray; first < objects[item.object].pointer_count) {
      push_chunk(worker, copier, item.object, objects[item.object].array_length(runtime.layout()), first, chunk_);
    }
  });
}

void G1Evacuation::keep_alive(Worker& worker, Oop holder, std::uint32_t index) {
  if (objects.count_evacuating(objects.pointers(holder)[index]) != 0) worker.queue.push({holder, index});
}

// Only a reference that has failed to evacuate can need a card for its link.
void G1Evacuation::on_pending(Worker& worker, Oop reference) {
  const Oop next = objects.pointers(reference)[kNextPending];
  if (needs_cards(reference) && is_remembered(next)) log_card(copier_of(worker), reference, kNextPending, next);
}

inline void G1Evacuation::visit(Worker& worker, Copier& copier, Oop holder, std::uint32_t index) {
  const Oop target = objects.settle(objects.pointers(holder)[index]);
  if (!is_forwarded(target)) copy(worker, copier, target);
  if (needs_cards(holder) && is_remembered(target)) log_card(copier, holder, index, target);
}

// Whether a pointer from an old region needs a card, if it names this object, which has its last place.
inline bool G1Evacuation::is_remembered(Oop target) {
  if (!objects.in_collection_set(target)) return heap_.is_tracked(target);
  return !failed() || heap_.rules.failure_logging != FailureLogging::from_failed ||
         !heap_.region_of(target).in_collection_set;
}

// Whether the object, which is alive, will be old after this pause.
inline bool G1Evacuation::needs_cards(Oop holder) {
  if (!objects.in_collection_set(holder)) return true;
  if (!failed()) return false;
  const G1Region& region = heap_.region_of(holder);
  return region.in_collection_set && !(region.is_young() && heap_.rules.failure_logging == FailureLogging::afterwards);
}

[[gnu::noinline]] void G1Evacuation::log_card(Copier& copier, Oop holder, std::uint32_t index, Oop target) {
  const Address place = heap_.place_of(holder, index);
  if (!heap_.regions.are_together(place, objects[target].address())) log_once(copier, card_of(to_bytes(place)));
}

void G1Evacuation::log_once(Copier& copier, std::size_t card) {
  if (std::exchange(copier.last_logged, card) != card) copier.log.add(card);
}

inline void G1Evacuation::copy(Worker& worker, Copier& copier, Oop oop) {
  const Object& object = objects[oop];
  const Words size = object.size();
  G1Region& from = heap_.regions.at(object.address());
  const bool was_young = from.is_young();
  const bool aged = !was_young || object.age >= setup_.tenuring_threshold;
  // A worker whose own threshold has fallen to 0 has found the survivor regions full.
  bool stays_young = was_young && object.age < copier.tenuring_threshold;

  Plab& buffer = (stays_young ? copier.survivor : copier.old).buffer;
  const Address address =
      size <= buffer.room() ? *buffer.allocate(size) : allocate_slowly(worker, copier, size, stays_young);
  if (address == kNowhere) [[unlikely]] {
    return leave_in_place(worker, copier, oop);
  }
  from.surviving += size;
  if (stays_young) {
    survive(worker, oop, address);
  } else {
    make_old(worker, oop, address, aged, was_young);
  }
  if (object.pointer_count > 0) push_contents(worker, copier, oop);
}

[[gnu::noinline]] Address G1Evacuation::allocate_slowly(Worker& worker, Copier& copier, Words size, bool& stays_young) {
  if (stays_young) {
    const CopyDestination::Refill refill = setup_.survivor.allocate_slowly(worker, copier.survivor, size);
    if (refill.address) return *refill.address;
    if (refill.found_no_buffer) copier.tenuring_threshold = 0;
    stays_young = false;
    if (const std::optional<Address> address = copier.old.buffer.allocate(size)) return *address;
  } else if (copier.old_is_full) {
    return kNowhere;
  }
  const CopyDestination::Refill refill = setup_.old.allocate_slowly(worker, copier.old, size);
  if (!refill.address) copier.old_is_full = refill.found_no_buffer;
  return refill.address.value_or(kNowhere);
}

inline void G1Evacuation::make_old(Worker& worker, Oop oop, Address address, bool aged, bool was_young) {
  if (was_young) {
    promote(worker, oop, address, aged);
  } else {
    move_old(worker, oop, address);
  }
  G1Region& to = heap_.regions.at(address);
  to.arrivals.push_back(to.entry(address, oop));
  if (to.remembered != nullptr) heap_.tracked_objects.set(oop);
}

[[gnu::noinline]] void G1Evacuation::leave_in_place(Worker& worker, Copier& copier, Oop oop) {
  fail_to_evacuate(worker, oop);
  const Object& object = objects[oop];
  G1Region& region = heap_.region_of(oop);
  region.arrivals.push_back(region.entry(object.address(), oop));
  if (object.is_instance || (heap_.rules.cuts_failed_arrays && object.pointer_count > 0)) {
    return push_contents(worker, copier, oop);
  }
  for (std::uint32_t index = 0; index < object.pointer_count; ++index) {
    push(worker, copier, oop, index, objects.pointers(oop)[index]);
  }
}

// An instance pushes its fields last to first, so that the first is followed first.
inline void G1Evacuation::push_contents(Worker& worker, Copier& copier, Oop oop) {
  const Object& object = objects[oop];
  if (!object.is_instance) {
    const std::uint64_t length = object.array_length(runtime.layout());
    if (length < chunk_) return push_chunk(worker, copier, oop, length, 0, length);
    worker.charge(costs.array_chunk * (length / chunk_));
    return push_chunk(worker, copier, oop, length, 0, length % chunk_);
  }
  if (object.is_reference) return push_reference_contents(worker, copier, oop);
  const Oop* const pointers = objects.pointers(oop).data();
  for (std::uint32_t index = object.pointer_count; index-- > 0;) push(worker, copier, oop, index, pointers[index]);
}

[[gnu::noinline]] void G1Evacuation::push_reference_contents(Worker& worker, Copier& copier, Oop oop) {
  const std::span<const Oop> pointers = objects.pointers(oop);
  for (auto index = static_cast<std::uint32_t>(pointers.size()); index-- > kOlderLink;) {
    push(worker, copier, oop, index, pointers[index]);
  }
  // A final reference points at itself once it is pending, and twice once it is finalized. Those take up entries.
  if (const Object& object = objects[oop]; object.inactive && object.kind() == ReferenceKind::final) {
    const WorkItem nothing{oop, kRestOfArray | object.pointer_count};
    worker.queue.push(nothing);
    if (pointers[kReferent] == Oop::null) worker.queue.push(nothing);
  }
  if (!is_live(pointers[kReferent]) && setup_.references.discover(oop, worker)) return;
  for (const std::uint32_t index : {kReferent, kNextPending}) push(worker, copier, oop, index, pointers[index]);
}

// The rest of the array is pushed first, so that it can be stolen while the chunk is followed.
inline void G1Evacuation::push_chunk(Worker& worker, Copier& copier, Oop array, std::uint64_t length,
                                     std::uint64_t first, std::uint64_t count) {
  const std::span<const Oop> pointers = objects.pointers(array);
  const auto end = static_cast<std::uint32_t>(std::min<std::uint64_t>(first + count, pointers.size()));
  if (first + count < length) worker.queue.push({array, kRestOfArray | end});
  for (auto index = static_cast<std::uint32_t>(first); index < end; ++index) {
    push(worker, copier, array, index, pointers[index]);
  }
}

inline void G1Evacuation::push(Worker& worker, Copier& copier, Oop holder, std::uint32_t index, Oop target) {
  if (objects.count_evacuating(target) != 0) {
    objects.prefetch_with_next(target);
    worker.queue.push({holder, index});
  } else if (heap_.is_tracked(target)) [[unlikely]] {
    note_tracked_target(copier, holder, index, target);
  }
}

[[gnu::noinline]] void G1Evacuation::note_tracked_target(Copier& copier, Oop holder, std::uint32_t index, Oop target) {
  G1Region& region = heap_.region_of(target);
  region.may_be_reclaimed = false;
  if (region.is_optional) into_optional_.push_back({holder, index});
  if (needs_cards(holder)) log_card(copier, holder, index, target);
}

void G1Evacuation::log_failed_objects() {
  Copier& copier = copiers_.emplace_back(Copier{});
  for (const G1Region& region : heap_.regions.all()) {
    if (!region.has_failed()) continue;
    std::vector<ObjectInRegion> left = region.arrivals;
    std::ranges::sort(left, {}, &ObjectInRegion::offset);
    for (const ObjectInRegion& each : left) {
      const std::span<const Oop> pointers = objects.pointers(each.oop);
      if (objects[each.oop].is_reference) log_once(copier, heap_.card_of_queue_field(each.oop));
      for_each_pointer(objects[each.oop], {0, objects[each.oop].pointer_count}, [&](std::uint32_t index) {
        if (pointers[index] != Oop::null) log_card(copier, each.oop, index, pointers[index]);
      });
    }
  }
}

void G1Evacuation::hand_over_logs() {
  if (failed() && heap_.rules.failure_logging == FailureLogging::afterwards) log_failed_objects();
  for (const G1Region& region : heap_.regions.all()) {
    if (region.in_collection_set && !region.is_young()) heap_.cards.clean(region.cards());
  }
  for (auto& copier : boost::adaptors::reverse(copiers_)) {
    copier.log.for_each([&](std::size_t card) {
      const G1Region& region = heap_.regions.of_card(card);
      if (!region.in_collection_set || region.has_failed()) heap_.cards.dirty(card);
    });
    heap_.log.add_log_of_pause(std::move(copier.log));
  }
}

}  // namespace gcsim
