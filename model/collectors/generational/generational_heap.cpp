#include "model/collectors/generational/generational_heap.h"

#include <algorithm>
#include <utility>

#include "model/config/heap_limits.h"
#include "model/time/executor.h"

namespace gcsim {

GenerationalHeap::GenerationalHeap(Runtime& runtime, std::function<OldUsage()> old_usage)
    : objects(runtime.objects),
      layout(runtime.layout()),
      young_bottom(to_words(align_up(runtime.config.geometry.old.max, kHeapAlignment))),
      eden(Space::of(young_bottom, to_words(runtime.config.geometry.initial_eden()))),
      from(Space::of(eden.end, to_words(runtime.config.geometry.initial_survivor))),
      to(Space::of(from.end, to_words(runtime.config.geometry.initial_survivor))),
      runtime_(runtime),
      old_usage_(std::move(old_usage)) {
  cards.cover(runtime.config.geometry.old.initial);
}

HeapUsage GenerationalHeap::usage() const {
  return {{eden.used(), eden.capacity()}, {from.used(), from.capacity()}, old_usage_()};
}

bool GenerationalHeap::loads_archive() const {
  const ArchiveLoading loading = runtime_.jdk().startup.archive_loading;
  return loading == ArchiveLoading::always ||
         (loading == ArchiveLoading::with_compressed_oops && runtime_.flags().use_compressed_oops);
}

Oop GenerationalHeap::pretenure_if_old(Oop object) {
  if (objects[object].address() >= young_bottom) return object;
  old_objects.push_back(runtime_.pretenure(object));
  return old_objects.back();
}

void GenerationalHeap::sort_old_objects() {
  const auto address_of = [this](Oop oop) { return objects[oop].address(); };
  if (std::ranges::is_sorted(old_objects, {}, address_of)) return;
  std::vector<PlacedObject> placed;
  placed.reserve(old_objects.size());
  for (const Oop oop : old_objects) placed.push_back({address_of(oop), oop});
  sort_by_address(placed);
  std::ranges::transform(placed, old_objects.begin(), &PlacedObject::oop);
}

std::vector<PlacedObject> GenerationalHeap::take_remembered_set() {
  std::vector<PlacedObject> taken = std::exchange(remembered_set_, {});
  std::erase_if(taken, [this](const PlacedObject& placed) { return !objects.contains(placed.oop); });
  for (const PlacedObject& placed : taken) objects[placed.oop].remembered = false;
  sort_by_address(taken);
  return taken;
}

void GenerationalHeap::reset_cards(Address old_top) {
  static_cast<void>(take_remembered_set());
  cards.clean_all();
  if (young_is_empty()) return;
  cards.dirty(cards_below(old_top));
  for (const Oop holder : old_objects) {
    if (std::ranges::any_of(objects.pointers(holder), [this](Oop target) { return is_young(target); })) {
      add_to_remembered_set(holder, objects[holder]);
    }
  }
}

void GenerationalHeap::note_touched_pages() {
  const OldUsage old = old_usage_();
  touched_pages_.release(to_words(old.capacity), young_bottom);
  touched_pages_.release(std::max(from.end, to.end), young_bottom + to_words(runtime_.config.geometry.young.max));
  touch_pages_in_use(to_words(old.used));
}

void GenerationalHeap::pay_for_touched_pages(Address old_top, std::span<const WorkerRecord> workers) {
  if (runtime_.flags().always_pre_touch) return;
  Duration busy{};
  Duration elapsed{};
  for (const WorkerRecord& each : workers) {
    busy += each.busy;
    if (each.worker == 0) elapsed += each.busy + each.stealing + each.idle;
  }
  const double share = busy > elapsed ? to_seconds(elapsed) / to_seconds(busy) : 1;
  const Picoseconds wait = runtime_.costs().touch_page * touch_pages_in_use(old_top);
  runtime_.clock.run_collector({static_cast<std::uint64_t>(share * as_number(wait))}, threads_in(workers));
}

std::uint64_t GenerationalHeap::touch_pages_in_use(Address old_top) {
  std::uint64_t fresh = touched_pages_.touch({}, old_top);
  for (const Space* space : {&eden, &from, &to}) fresh += touched_pages_.touch(space->bottom, space->top);
  return fresh;
}

void GenerationalHeap::report_exit() const {
  const auto extent = [&](const Space& space) {
    return SpaceExtent{to_bytes(space.bottom - young_bottom), {space.used(), space.capacity()}};
  };
  const OldUsage old = old_usage_();
  runtime_.listener.on_event(
      event::Exited{uptime(runtime_.clock), extent(eden), extent(from), extent(to), {old.used, old.capacity}});
}

std::optional<std::string_view> GenerationalHeap::fault_in(Oop oop, bool reachable) const {
  const Object& object = objects[oop];
  if (is_young(oop)) {
    const auto lies_in = [&](const Space& space) { return space.holds(object.address()) && object.end() <= space.top; };
    if (lies_in(eden) || lies_in(from) || lies_in(to)) return std::nullopt;
    return "is in no young space";
  }
  if (!reachable) return std::nullopt;
  if (to_bytes(object.end()) > old_usage_().capacity) return "is beyond the old generation's end";
  for (std::uint32_t index = 0; index < object.pointer_count; ++index) {
    if (!is_young(objects.pointers(oop)[index])) continue;
    const bool on_dirty_card = cards.is_dirty(card_of_pointer(object, index)) ||
                               (object.is_instance && cards.is_dirty(card_of(to_bytes(object.address()))));
    if (!on_dirty_card || !object.remembered) return "points into the young generation from a clean card";
  }
  return std::nullopt;
}

}  // namespace gcsim
