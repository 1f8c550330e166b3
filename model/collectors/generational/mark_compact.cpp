#include "model/collectors/generational/mark_compact.h"

#include <algorithm>
#include <array>
#include <span>
#include <utility>

#include "model/time/executor.h"
#include "model/tracing/full_marking.h"

namespace gcsim {
namespace {

// One cursor for all that is moved. Once an object does not fit a space, no later one goes there, however small.
class SlidingCompactor {
 public:
  SlidingCompactor(GenerationalHeap& heap, Space& old, CompactionRules rules, const CostTable& costs)
      : heap_(heap), old_(old), rules_(rules), costs_(costs), young_spaces_{&heap.eden, &heap.from, &heap.to} {}

  void slide_old() {
    const Address top = old_.top;
    old_.clear();
    for (const Oop oop : heap_.old_objects) {
      Object& object = heap_.objects[oop];
      pass_old_gap(object.address());
      move(object, old_.top);
      old_.top += size_in_old(object);
    }
    pass_old_gap(top);
    old_is_full_ = rules_.old_adjoins_eden && old_.room() == Words{};
  }

  void slide_young(const YoungSurvivors& survivors) {
    slide_young(0, survivors.eden);
    slide_young(1, survivors.from);
    slide_young(2, survivors.to);
  }

  [[nodiscard]] Words dead_wood() const { return dead_wood_; }
  [[nodiscard]] Picoseconds cost() const { return cost_; }

 private:
  [[nodiscard]] Words size_in_old(const Object& object) const { return std::max(object.size(), rules_.old_granule); }

  // The first gap that is too large ends the dead wood.
  bool take_as_dead_wood(Words gap, Words& allowance) {
    if (gap > allowance) {
      allowance = {};
      return false;
    }
    allowance -= gap;
    dead_wood_ += gap;
    return true;
  }

  void pass_old_gap(Address up_to) {
    if (take_as_dead_wood(up_to - old_.top, rules_.dead_wood_allowance)) old_.top = up_to;
  }

  // Only addresses are compared, so the cursor also stands at a space's bottom when it has filled the space below.
  void pass_young_gap(Address start, Address end, Words& allowance) {
    if (!old_is_full_ || young_spaces_[young_cursor_]->top != start) return;
    if (take_as_dead_wood(end - start, allowance)) allocate_young(end - start);
  }

  // What is in a space always fits that one.
  Address allocate_young(Words size) {
    while (size > young_spaces_[young_cursor_]->room()) ++young_cursor_;
    Space& space = *young_spaces_[young_cursor_];
    return std::exchange(space.top, space.top + size);
  }

  void slide_young(std::size_t index, std::span<const PlacedObject> placed_objects) {
    Space& space = *young_spaces_[index];
    const Address top = space.top;
    space.clear();
    Address live_end = space.bottom;
    Words& allowance = rules_.young_dead_wood_allowances[index];
    for (const PlacedObject& placed : placed_objects) {
      pass_young_gap(live_end, placed.address, allowance);
      live_end = heap_.objects[placed.oop].end();
      slide(placed.oop);
    }
    pass_young_gap(live_end, top, allowance);
  }

  void slide(Oop oop) {
    Object& object = heap_.objects[oop];
    const Words size = size_in_old(object);
    old_is_full_ = old_is_full_ || (size != old_.room() && size + rules_.old_granule > old_.room());
    if (!old_is_full_) {
      move(object, old_.top);
      old_.top += size;
      heap_.make_old(oop);
      return;
    }
    move(object, allocate_young(object.size()));
    object.age = 0;
  }

  void move(Object& object, Address address) {
    // Adjusting its pointers scans it again, as marking did.
    cost_ += costs_.compact_object + costs_.mark_byte * object.scanned_size().count;
    if (object.address() != address) cost_ += costs_.compact_byte * to_bytes(object.size()).count;
    object.move_to(address);
  }

  GenerationalHeap& heap_;
  Space& old_;
  CompactionRules rules_;
  const CostTable& costs_;
  std::array<Space*, 3> young_spaces_;
  bool old_is_full_ = false;
  std::size_t young_cursor_ = 0;
  Words dead_wood_;
  Picoseconds cost_;
};

}  // namespace

YoungSurvivors gather_survivors(GenerationalHeap& heap, const Marks& marks, CollectionRecord& record) {
  ObjectStore& objects = heap.objects;
  objects.close_fresh();
  heap.old_objects.keep_if([&](Oop oop) { return marks.bits.test(oop); });
  heap.sort_old_objects();

  YoungSurvivors survivors;
  YoungLive& live = record.young_live.emplace();
  for (const Oop oop : objects.settled_in_collection_set()) {
    if (!marks.bits.test(oop) || !heap.is_young(oop)) continue;
    const Address address = objects[oop].address();
    (heap.eden.holds(address) ? live.eden : live.survivors) += to_bytes(objects[oop].size());
    (heap.eden.holds(address)   ? survivors.eden
     : heap.from.holds(address) ? survivors.from
                                : survivors.to)
        .push_back({address, oop});
  }
  for (auto* space : {&survivors.eden, &survivors.from, &survivors.to}) sort_by_address(*space);
  return survivors;
}

void mark_compact(Runtime& runtime, GenerationalHeap& heap, ReferenceProcessor& references, SoftReferences soft,
                  Space& old, CompactionRules rules, CollectionRecord& record) {
  heap.note_touched_pages();
  Executor executor(runtime.clock, runtime.costs(), Executor::kNoWorkers, record.workers);
  const MarkedHeap marked =
      mark_heap(runtime, references, executor, {soft, rules.marking, runtime.costs().mark_object}, record);

  runtime.clock.run_collector(runtime.costs().walk_object * (heap.objects_to_walk_in_eden() + heap.old_objects.size()));
  const YoungSurvivors survivors = gather_survivors(heap, marked.marks, record);
  SlidingCompactor compactor(heap, old, rules, runtime.costs());
  compactor.slide_old();
  compactor.slide_young(survivors);
  runtime.clock.run_collector(compactor.cost());
  heap.pay_for_touched_pages(old.top);
  record.dead_wood = to_bytes(compactor.dead_wood());

  runtime.objects.end_full_collection(marked.marks.bits);
  heap.reset_cards(old.top);
  heap.forget_dead_in_eden();
  references.enqueue(executor);
  record_compaction(runtime, marked, record);
}

}  // namespace gcsim
