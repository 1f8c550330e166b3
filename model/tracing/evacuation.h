#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "model/events/records.h"
#include "model/references/tracer.h"
#include "model/runtime/runtime.h"

namespace gcsim {

// What all young collections share: the three things that can become of a live object, and the end of the collection.
// In which order objects are reached, and where room comes from, is the subclass's business.
class Evacuation : public Tracer {
 public:
  [[nodiscard]] bool is_alive(Ref object) const final { return !objects.is_young(object) || is_forwarded(object); }
  [[nodiscard]] Bytes traced() const final;

  // Reclaims the young objects that were not reached. If all was copied, it also empties eden and from-space and swaps
  // the survivor spaces. References must have been processed.
  void finish();

  [[nodiscard]] bool failed() const { return first_failure_ > Words{}; }
  // The size of the first object that could not be promoted.
  [[nodiscard]] Words first_failure() const { return first_failure_; }

 protected:
  // Opens the store's collection, and charges the fixed cost.
  Evacuation(Runtime& jvm, CollectionRecord& collection, Picoseconds promotion_cost);

  // Whether this collection has copied or promoted the object, or left it in place for good.
  [[nodiscard]] bool is_forwarded(Ref object) const { return forwarded_.test(objects.if_settled(object)); }

  void survive(Worker& worker, Ref ref, Address address) {
    Object& object = forward(worker, ref, address);
    object.age = std::min<unsigned>(object.age + 1, kMaxAge);
    const Bytes size = to_bytes(object.size());
    record.ages[object.age] += size;
    record.copies.copied += size;
    ++record.copies.copied_objects;
    worker.charge(costs.copy_object + costs.copy_byte * size.count + costs.scan_byte * object.scanned_size().count);
  }
  // `aged` tells an object that had reached the threshold from one that found no room in to-space.
  void promote(Worker& worker, Ref ref, Address address, bool aged) {
    const Object& object = forward(worker, ref, address);
    const Bytes size = to_bytes(object.size());
    objects.make_old(ref);
    heap.old_objects.push_back(ref);
    (aged ? record.copies.promoted_aged : record.copies.promoted_overflowed) += size;
    ++record.copies.promoted_objects;
    worker.charge(promotion_cost_ + costs.promote_byte * size.count + costs.scan_byte * object.scanned_size().count);
  }
  void leave_in_place(Worker& worker, Ref ref);

  // After a pointer of `holder` has been visited.
  void remember_if_old_to_young(Ref holder, std::uint32_t index, Ref target) {
    if (objects.is_young(target) && !objects.is_young(holder)) heap.remember(holder, index);
  }

  Runtime& runtime;
  Heap& heap;
  ObjectStore& objects;
  const CostTable& costs;
  CollectionRecord& record;
  // The held young objects, oldest first. Beside these, `ReferenceState` has roots.
  std::vector<Ref> held;
  // The old objects that may point into the young generation, lowest first.
  const std::vector<Resident> remembered;
  // Where this collection's promotions begin in `Heap::old_objects`.
  const std::size_t first_promoted;

 private:
  Object& forward(Worker& worker, Ref ref, Address address) {
    forwarded_.set(ref);
    Object& object = objects[ref];
    if (costs.copy_distant > Picoseconds{} && worker.locality.jumps_to({object.address(), object.end()})) {
      worker.charge(costs.copy_distant);
    }
    object.move_to(address);
    return object;
  }

  Bitmap<Ref>& forwarded_;
  Picoseconds promotion_cost_;
  Words first_failure_;
  Bytes left_in_place_;
};

// The remembered objects, sorted by address, that overlap the run.
std::span<const Resident> residents_on(CardRun run, std::span<const Resident> remembered, const ObjectStore& objects);

// Pointers [first, end) of an object.
struct PointerRange {
  std::uint32_t first;
  std::uint32_t end;
};

// What DefNew and ParNew scan of an old object for a run of dirty cards. A store dirties the card of an array's slot,
// but that of an instance's header, so an instance is scanned past the run's end.
PointerRange pointers_on(CardRun run, const Object& object);

}  // namespace gcsim
