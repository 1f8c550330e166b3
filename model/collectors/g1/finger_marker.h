#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "model/collectors/g1/regions.h"
#include "model/references/reference_processor.h"
#include "model/references/tracer.h"
#include "model/runtime/runtime.h"
#include "model/tracing/marks.h"

namespace gcsim {

// Marks what lies below the regions' mark tops. A *finger* passes over the heap from its bottom, and scans each marked
// object that it comes to. An object that is marked behind the finger is queued, and followed before the finger moves
// on. The order decides which references are discovered. Models G1CMTask.
class FingerMarker final : public Tracer {
 public:
  FingerMarker(Runtime& runtime, const G1Regions& regions, ReferenceProcessor& references, Marks& marks);

  void mark(Worker& worker, Oop pointer) {
    if (pointer == Oop::null || marks_.is_alive(pointer)) return;
    marks_.bits.set(pointer);
    const Object& object = objects_[pointer];
    if (worker.locality.jumps_to({object.address(), object.end()})) worker.charge(runtime_.costs().mark_distant_g1);
    if (object.address() < finger_) worker.queue.push({pointer});
  }

  bool step(Worker& worker) override;
  [[nodiscard]] bool is_alive(Oop object) const override { return marks_.is_alive(object); }
  void keep_alive(Worker& worker, Oop holder, std::uint32_t index) override {
    mark(worker, objects_.pointers(holder)[index]);
  }
  [[nodiscard]] Bytes traced() const override { return to_bytes(marked_size_); }

  // The references that it has discovered since the last call, in order.
  std::vector<Oop> take_discovered() { return std::exchange(discovered_, {}); }

 private:
  // Returns the next marked object, or null at the heap's end.
  Oop move_finger();
  void scan(Worker& worker, Oop oop);
  void scan_reference(Worker& worker, Oop oop);
  void scan_slice(Worker& worker, Oop array, std::uint32_t slice);

  Runtime& runtime_;
  ObjectStore& objects_;
  const G1Regions& regions_;
  ReferenceProcessor& references_;
  Marks& marks_;
  Address finger_;
  std::size_t region_ = 0;
  std::size_t next_object_ = 0;  // In that region.
  Words marked_size_;
  std::vector<Oop> discovered_;
};

}  // namespace gcsim
