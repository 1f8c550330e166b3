#include "model/collectors/g1/finger_marker.h"

#include <algorithm>
#include <span>

namespace gcsim {
namespace {

// An array of at least two slices is scanned one at a time. Its header counts towards the first.
constexpr Words kSlice{2048};

}  // namespace

FingerMarker::FingerMarker(Runtime& runtime, const G1Regions& regions, ReferenceProcessor& references, Marks& marks)
    : runtime_(runtime), objects_(runtime.objects), regions_(regions), references_(references), marks_(marks) {
  marks_.cover();
}

// HotSpot leaves 64 entries queued until the end, but the JVM's own objects, which lie lowest, take those places.
bool FingerMarker::step(Worker& worker) {
  const WorkItem item = worker.queue.empty() ? WorkItem{move_finger()} : worker.queue.pop_newest();
  if (item.object == Oop::null) return false;
  item.index == 0 ? scan(worker, item.object) : scan_slice(worker, item.object, item.index);
  return true;
}

Oop FingerMarker::move_finger() {
  for (; region_ < regions_.all().size(); ++region_, next_object_ = 0) {
    const G1Region& region = regions_.all()[region_];
    if (region.kind == RegionKind::humongous_rest) continue;
    while (next_object_ < region.objects.size()) {
      const ObjectInRegion& each = region.objects[next_object_++];
      finger_ = region.address_of(each);
      if (finger_ >= region.mark_top) break;
      if (marks_.bits.test(each.oop)) return each.oop;
    }
  }
  finger_ = Address{kUnlimited};
  return Oop::null;
}

void FingerMarker::scan(Worker& worker, Oop oop) {
  const Object& object = objects_[oop];
  marked_size_ += object.size();
  worker.charge(runtime_.costs().mark_object_g1 + runtime_.costs().mark_byte_cms * object.scanned_size().count);
  if (object.is_reference) return scan_reference(worker, oop);
  if (!object.is_instance && object.size() >= kSlice * 2) return scan_slice(worker, oop, 0);
  for (const Oop target : objects_.pointers(oop)) mark(worker, target);
}

void FingerMarker::scan_reference(Worker& worker, Oop oop) {
  const std::span<const Oop> pointers = objects_.pointers(oop);
  for (const Oop link : pointers.subspan(kOlderLink)) mark(worker, link);
  const Oop referent = pointers[kReferent];
  if (referent != Oop::null && !is_alive(referent) && references_.discover(oop, worker)) {
    discovered_.push_back(oop);
  } else {
    mark(worker, referent);
  }
  mark(worker, pointers[kNextPending]);
}

// The rest of the array goes below what this slice pushes.
void FingerMarker::scan_slice(Worker& worker, Oop array, std::uint32_t slice) {
  const ObjectLayout& layout = runtime_.layout();
  const std::span<const Oop> pointers = objects_.pointers(array);
  const auto slots_before = [&](std::uint64_t number) {
    const Bytes slots = excess(to_bytes(kSlice * number), layout.first_slot_after(layout.array_header));
    return std::min<std::size_t>(slots / layout.slot, pointers.size());
  };
  const std::size_t end = slots_before(slice + 1);
  if (end < pointers.size()) worker.queue.push({array, slice + 1});
  for (const Oop target : pointers.first(end).subspan(slots_before(slice))) mark(worker, target);
}

}  // namespace gcsim
