#include "model/collectors/parallel/old_gen.h"

#include "model/collectors/parallel/resizing.h"

namespace gcsim {

std::optional<Address> PSOldGen::allocate(Runtime& runtime, Words size) {
  if (size > space.room()) {
    set_capacity(runtime.heap, grown_old_capacity(space.capacity(), to_bytes(size), limits_, runtime.flags()));
  }
  const std::optional<Address> address = space.allocate(size);
  if (address) starts.record(*address, space.top);
  return address;
}

void PSOldGen::resize(Runtime& runtime, Bytes wanted) {
  set_capacity(runtime.heap, resized_old_capacity(space.capacity(), wanted, limits_, runtime.flags()));
}

void PSOldGen::record_starts(const Heap& heap) {
  Address end;
  for (const Ref ref : heap.old_objects) {
    const Object& object = heap.objects[ref];
    starts.record(end, object.address());
    end = object.end();
    starts.record(object.address(), end);
  }
  starts.record(end, space.top);
}

void PSOldGen::set_capacity(Heap& heap, Bytes capacity) {
  space.end = to_words(capacity);
  heap.cards.cover(capacity);
}

}  // namespace gcsim
