#include "model/collectors/g1/g1_heap.h"

#include <algorithm>
#include <utility>

#include "model/collectors/g1/g1_flags.h"

namespace gcsim {

G1Heap::G1Heap(Runtime& jvm, EdenRefill refill_eden)
    : runtime(jvm),
      objects(jvm.objects),
      rules(g1_rules_of(jvm.jdk())),
      regions(jvm.config.geometry.region_size, jvm.config.geometry.old.max, jvm.config.geometry.old.initial),
      eden(jvm.config),
      young_set(new_set()),
      snapshot(jvm),
      workers(jvm.flags().parallel_gc_threads),
      refill_eden_(std::move(refill_eden)) {
  cards.cover(jvm.config.geometry.old.max);
  tracked_objects.cover(objects.dense_count());
}

HeapUsage G1Heap::usage() const {
  HeapUsage heap;
  for (const G1Region& region : regions.all()) {
    (region.kind == RegionKind::eden       ? heap.eden.used
     : region.kind == RegionKind::survivor ? heap.survivor.used
                                           : heap.old.used) += region.space.used();
  }
  const std::uint64_t to_come = std::min(regions.free(), young_target - std::min(young_target, regions.young()));
  heap.eden.capacity = regions.region_size() * (regions.count(RegionKind::eden) + to_come);
  heap.survivor.capacity = regions.region_size() * regions.count(RegionKind::survivor);
  heap.old.capacity = regions.capacity() - heap.young().capacity;
  heap.old.max = runtime.config.geometry.old.max - heap.young().capacity;
  return heap;
}

Occupancy G1Heap::eden_usage() const {
  const Bytes size = regions.region_size();
  return {size * regions.count(RegionKind::eden),
          excess(size * target_for_tlabs.value_or(young_target), size * regions.count(RegionKind::survivor))};
}

Words G1Heap::largest_tlab() const { return std::min(eden.room_in_current().value_or(half_region()), half_region()); }

std::optional<Space> G1Heap::allocate_tlab(Words least, Words size) {
  const std::optional<Space> room = eden.allocate(least, size);
  return room ? room : refill_eden_(size);
}

void G1Heap::on_store(const Store& store) {
  if (snapshot.is_marking()) {
    snapshot.keep(store.old_value);
    snapshot.keep(store.new_value);  // It was in the snapshot already, unless the trace has revived a dead object.
  }
  if (store.writer != Writer::mutator) return on_store_beside_program(store);
  if (objects.in_collection_set(store.holder)) return;
  if (const std::optional<std::size_t> card = card_to_dirty(store)) dirty_card(*card);
}

// Java code filters out null, and a pointer within a region.
std::optional<std::size_t> G1Heap::card_to_dirty(const Store& store) const {
  if (store.new_value == Oop::null) return std::nullopt;
  const Address place = place_of(store.holder, store.index);
  const std::size_t card = card_of(to_bytes(place));
  if (cards.is_dirty(card)) return std::nullopt;
  const bool stays_inside =
      !objects.in_collection_set(store.new_value) && regions.are_together(place, objects[store.new_value].address());
  return stays_inside ? std::nullopt : std::optional(card);
}

// The JVM's own code filters nothing out.
void G1Heap::on_store_beside_program(const Store& store) {
  const Object& holder = objects[store.holder];
  const bool is_old = !objects.in_collection_set(store.holder);
  if (store.writer == Writer::jvm) {
    if (!is_old) return;
    dirty_card(card_of(holder.place_of(store.index, runtime.layout())),
               runtime.at_safepoint ? std::optional(collector_threads()) : std::nullopt);
  } else if (store.index == kNextPending && holder.kind() == ReferenceKind::final) {
    // From the pending list it goes into its queue, which lies among the statics, and is marked as being there.
    if (has_statics_card()) dirty_card(kStaticsCard + 1, CardLog::Owner::reference_handler);
    if (is_old) dirty_card(card_of_queue_field(store.holder), CardLog::Owner::reference_handler);
  } else if (const std::optional<std::size_t> card = is_old ? card_to_dirty(store) : std::nullopt) {
    dirty_card(*card, CardLog::Owner::finalizer);
  }
}

void G1Heap::on_finalizer_list_store(Writer writer) {
  if (runtime.references.newest_finalizer == Oop::null || !has_statics_card()) return;
  dirty_card(kStaticsCard, writer == Writer::mutator ? std::nullopt : std::optional(CardLog::Owner::finalizer));
}

void G1Heap::dirty_card(std::size_t card, std::optional<CardLog::Owner> owner) {
  if (cards.is_dirty(card)) return;
  cards.dirty(card);
  owner ? log.add(card, *owner) : log.add(card);
}

void G1Heap::report_exit() const {
  const HeapUsage heap = usage();
  runtime.listener.on_event(event::Exited{
      uptime(runtime.clock), {{}, heap.eden}, {{}, heap.survivor}, {}, {heap.old.used, heap.old.capacity}});
}

std::optional<std::string_view> G1Heap::fault_in(Oop oop, bool /*reachable*/) const {
  const Object& object = objects[oop];
  const G1Region& region = regions.at(object.address());
  if (region.kind == RegionKind::free || regions.at(object.end() - Words{1}).space.top < object.end()) {
    return "is in no region's used part";
  }
  if (region.is_young() != objects.in_collection_set(oop)) return "is in a region of the wrong generation";
  if (region.is_young()) return std::nullopt;
  const auto listed =
      std::ranges::lower_bound(region.objects, region.entry(object.address(), oop).offset, {}, &ObjectInRegion::offset);
  if (listed == region.objects.end() || listed->oop != oop) return "is not among its region's objects";
  if (is_tracked(oop) != (region.remembered != nullptr)) return "is not tracked as its region is";

  for (std::uint32_t index = 0; index < object.pointer_count; ++index) {
    const Oop target = objects.pointers(oop)[index];
    if (target == Oop::null) continue;
    if (!objects.contains(target)) return "points at one that was reclaimed";
    const G1Region& from = regions.at(place_of(oop, index));
    const G1Region& to = regions.at(objects[target].address());
    if (!to.set_is_complete || from.remembered == to.remembered) continue;
    const std::size_t card = card_of(to_bytes(place_of(oop, index)));
    if (!cards.is_dirty(card) && !to.remembered->contains(card)) return "has a pointer that is not remembered";
  }
  return std::nullopt;
}

G1Region* G1Heap::take_region(RegionKind kind) {
  G1Region* const region = regions.take(kind);
  if (region == nullptr) return nullptr;
  region->mark_top = region->space.bottom;
  if (region->is_young()) track(*region, rules.groups_regions ? young_set : new_set(), true);
  return region;
}

std::optional<Space> G1Heap::allocate_humongous(Words size) {
  const std::span<G1Region> run = regions.take_run(regions.needed_for(size), true);
  if (run.empty()) return std::nullopt;
  fill_run(run, size);
  return Space::of(run.front().space.bottom, size);
}

void G1Heap::fill_run(std::span<G1Region> run, Words size) const {
  const Address end = run.front().space.bottom + size;
  for (G1Region& region : run) {
    region.mark_top = region.space.bottom;
    region.space.top = std::min(region.space.end, end);
    region.fill_up(runtime.layout());
  }
}

void G1Heap::add_humongous(Oop oop) {
  G1Region& first = region_of(oop);
  for (G1Region& region : regions.run_of(first)) region.objects = {{0, oop}};
  tracked_objects.cover(objects.dense_count());
  track(first, new_set(), true);
  snapshot.add_new(oop);
  ++humongous_allocations;
}

void G1Heap::free_region(G1Region& region) {
  untrack(region);
  if (!region.is_young()) cards.clean(region.cards());
  if (kept_old_region == &region) kept_old_region = nullptr;
  regions.release(region);
}

void G1Heap::free_humongous(G1Region& first) {
  for (G1Region& region : regions.run_of(first)) free_region(region);
}

std::shared_ptr<RememberedSet> G1Heap::new_set() const {
  return std::make_shared<RememberedSet>(RememberedSet::Form{.cards_per_region = regions.region_size() / kCardSize,
                                                             .listed_cards = rules.listed_cards(regions.region_size()),
                                                             .is_sparse_or_fine = rules.sets_are_sparse_or_fine});
}

void G1Heap::track(G1Region& region, std::shared_ptr<RememberedSet> set, bool is_complete) {
  region.remembered = std::move(set);
  region.set_is_complete = is_complete;
  for (const ObjectInRegion& each : region.objects) tracked_objects.set(each.oop);
}

void G1Heap::untrack(G1Region& region) {
  if (std::exchange(region.remembered, nullptr) == nullptr) return;
  region.set_is_complete = region.is_retained = false;
  for (const ObjectInRegion& each : region.objects) tracked_objects.reset(each.oop);
}

bool G1Heap::add_to_set(Oop holder, std::uint32_t index, Oop target) {
  if (!objects.in_collection_set(target) && !is_tracked(target)) return false;
  const Address place = place_of(holder, index);
  RememberedSet* const set = region_of(target).remembered.get();
  if (set == regions.at(place).remembered.get()) return false;
  set->add(card_of(to_bytes(place)));
  return true;
}

void G1Heap::add_statics_to_set() {
  const Oop head = runtime.references.newest_finalizer;
  if (head != Oop::null && has_statics_card() && region_of(head).remembered)
    region_of(head).remembered->add(kStaticsCard);
}

bool G1Heap::has_few_cards(const G1Region& first) const {
  return first.remembered != nullptr &&
         first.remembered->size() <= kG1EagerReclaimRemSetThreshold.value_in(runtime.flags());
}

}  // namespace gcsim
