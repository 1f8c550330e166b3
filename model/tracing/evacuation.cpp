#include "model/tracing/evacuation.h"

#include <utility>

#include "model/tracing/verifier.h"

namespace gcsim {

Evacuation::Evacuation(Runtime& jvm, CollectionRecord& collection, Picoseconds promotion_cost)
    : runtime(jvm),
      heap(jvm.heap),
      objects(heap.objects),
      costs(jvm.costs()),
      record(collection),
      held(objects.held_young()),
      remembered(heap.take_remembered()),
      first_promoted(heap.old_objects.size()),
      forwarded_(objects.forwarded()),
      promotion_cost_(promotion_cost) {
  objects.begin_collection();
  runtime.clock.run_collector(costs.young_pause);
}

Bytes Evacuation::traced() const {
  return record.copies.copied + record.copies.promoted_aged + record.copies.promoted_overflowed + left_in_place_;
}

void Evacuation::leave_in_place(Worker& worker, Ref ref) {
  forwarded_.set(ref);
  if (!failed()) first_failure_ = objects[ref].size();
  left_in_place_ += to_bytes(objects[ref].size());
  worker.charge(costs.copy_object);
}

void Evacuation::finish() {
  objects.end_young_collection();
  if (runtime.config.measure_dead_promotions) {
    const std::span<const Ref> promoted = std::span<const Ref>(heap.old_objects).subspan(first_promoted);
    record.promoted_dead = unreachable_bytes(promoted, objects, runtime.references);
  }
  if (failed()) return;
  heap.eden.clear();
  heap.from.clear();
  std::swap(heap.from, heap.to);
}

std::span<const Resident> residents_on(CardRun run, std::span<const Resident> remembered, const ObjectStore& objects) {
  auto first = std::ranges::lower_bound(remembered, to_words(run.low()), {}, &Resident::address);
  if (first != remembered.begin() && objects[first[-1].ref].end() > to_words(run.low())) --first;
  const auto past_run = [&](const Resident& resident) { return resident.address >= to_words(run.high()); };
  return {first, std::find_if(first, remembered.end(), past_run)};
}

PointerRange pointers_on(CardRun run, const Object& object) {
  if (object.is_reference) {
    std::uint32_t first = 0;
    while (first < object.pointer_count && object.place_of(first) < run.low()) ++first;
    return {first, object.pointer_count};
  }
  const auto slots_below = [&](Bytes place) {
    return static_cast<std::uint32_t>(
        std::min<std::uint64_t>(excess(place, object.place_of(0)) / kSlotSize, object.pointer_count));
  };
  return {slots_below(run.low()), slots_below(run.high())};
}

}  // namespace gcsim
