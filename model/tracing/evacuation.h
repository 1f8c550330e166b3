#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <vector>

#include "model/events/records.h"
#include "model/runtime/runtime.h"
#include "model/time/worker.h"

namespace gcsim {

// Where an evacuation that has no buffers puts what it promotes.
class PromotionTarget {
 public:
  virtual ~PromotionTarget() = default;
  virtual std::optional<Address> promote(Words size) = 0;
};

// An object has found no room. The innermost loop cannot afford a std::optional, which GCC passes through memory.
inline constexpr Address kNowhere{kUnlimited};

// One evacuation of the collection set: the three things that can become of a live object in it, and the end. In which
// order objects are reached, and where room comes from, is the business of whoever traces.
class Evacuation {
 public:
  // Opens the store's collection, and charges the fixed cost. Promoted objects are added to `tenured_objects`. The
  // workers' caches start out at `bottom`, the lowest address that the collection set can have.
  Evacuation(Runtime& jvm, CollectionRecord& collection, FlatArray<Oop>& tenured_objects, Picoseconds promotion_cost,
             Address bottom = {});

  // Whether this evacuation has copied or promoted the object, or left it in place for good.
  [[nodiscard]] bool is_forwarded(Oop object) const { return forwarded_.test(objects.if_settled(object)); }
  [[nodiscard]] bool is_live(Oop object) const { return !objects.in_collection_set(object) || is_forwarded(object); }
  [[nodiscard]] Bytes live_bytes() const;
  // The part of that which had survived no collection before.
  [[nodiscard]] Bytes live_newborn_bytes() const { return record.ages[1] + uncopied_newborn_; }
  [[nodiscard]] Bytes moved_old() const { return moved_old_; }

  // It is copied, and will be in the next collection set too.
  void survive(Worker& worker, Oop oop, Address address) {
    Object& object = forward(worker, oop, address);
    object.age = std::min<unsigned>(object.age + 1, kMaxAge);
    const Bytes size = to_bytes(object.size());
    record.ages[object.age] += size;
    record.copies.copied += size;
    ++record.copies.copied_objects;
    worker.charge(costs.copy_object + costs.copy_byte * size.count + costs.scan_byte * object.scanned_size().count);
  }

  // It is copied, and leaves the collection set. `aged` tells an object that had reached the tenuring threshold from
  // one that found no room among the survivors.
  void promote(Worker& worker, Oop oop, Address address, bool aged) {
    const Object& object = forward(worker, oop, address);
    const Bytes size = to_bytes(object.size());
    objects.leave_collection_set(oop);
    tenured.push_back(oop);
    (aged ? record.copies.promoted_aged : record.copies.promoted_overflowed) += size;
    ++record.copies.promoted_objects;
    if (object.age == 0) uncopied_newborn_ += size;
    charge_promotion(worker, object);
  }

  // An old object that had joined the collection set is copied, and leaves it again.
  void move_old(Worker& worker, Oop oop, Address address) {
    const Object& object = forward(worker, oop, address);
    objects.leave_collection_set(oop);
    moved_old_ += to_bytes(object.size());
    charge_promotion(worker, object);
  }

  // An evacuation failure: there is no room for it, so it stays where it is, and in the collection set.
  void fail_to_evacuate(Worker& worker, Oop oop);

  // The threads start at half speed. Puts on the clock what that adds to their work until now, and returns it.
  Duration lose_to_cold_start(Duration work_began, unsigned threads);

  // Reclaims the objects of the collection set that were not reached. References must have been processed.
  void finish();

  [[nodiscard]] bool failed() const { return first_failure_.has_value(); }
  // The size of the first object for which there was no room.
  [[nodiscard]] std::optional<Bytes> first_failure() const { return first_failure_; }

  Runtime& runtime;
  ObjectStore& objects;
  const CostTable& costs;
  CollectionRecord& record;
  // The roots that lie in the collection set, oldest first. Beside these, `ReferenceState` has roots.
  std::vector<Oop> roots;
  FlatArray<Oop>& tenured;
  const std::size_t first_promoted;  // Where this evacuation's promotions begin in `tenured`.

 private:
  void charge_promotion(Worker& worker, const Object& object) const {
    worker.charge(promotion_cost_ + costs.promote_byte * to_bytes(object.size()).count +
                  costs.scan_byte * object.scanned_size().count);
  }
  Object& forward(Worker& worker, Oop oop, Address address) {
    forwarded_.set(oop);
    Object& object = objects[oop];
    const bool jumps = worker.locality.jumps_to({object.address() - bottom_, object.end() - bottom_});
    worker.charge(jump_cost_ * static_cast<std::uint64_t>(jumps));
    object.move_to(address);
    return object;
  }

  Bitmap<Oop>& forwarded_;
  Picoseconds promotion_cost_;
  Picoseconds jump_cost_;
  Address bottom_;
  Duration cold_;  // What the threads have still to lose before they run at full speed.
  std::optional<Bytes> first_failure_;
  Bytes failed_bytes_;
  Bytes moved_old_;
  Bytes uncopied_newborn_;
};

}  // namespace gcsim
