#include "model/collectors/parallel/old_gen.h"

#include <algorithm>
#include <utility>

#include "model/collectors/parallel/resizing.h"

namespace gcsim {

std::optional<Address> PSOldGen::allocate(Words size) {
  if (size > space.room())
    set_capacity(grown_old_capacity(space.capacity(), to_bytes(size), jvm_.geometry.old, jvm_.flags));
  const std::optional<Address> address = space.allocate(size);
  if (address) starts.record(*address, space.top);
  return address;
}

void PSOldGen::resize(Bytes wanted) {
  set_capacity(resized_old_capacity(space.capacity(), wanted, jvm_.geometry.old, jvm_.flags));
}

void PSOldGen::note_compaction() {
  if (!heap_.young_is_empty()) heap_.cards.dirty(cards_below(space.end));
  Address end;
  for (const Oop oop : heap_.old_objects) {
    const Object& object = heap_.objects[oop];
    starts.record(end, object.address());
    end = object.end();
    starts.record(object.address(), end);
  }
  starts.record(end, space.top);
}

void PSOldGen::set_capacity(Bytes capacity) {
  space.end = to_words(capacity);
  heap_.cards.cover(capacity);
  if (!jvm_.jdk.parallel.last_cards_start_dirty || capacity <= largest_capacity_) return;
  const Bytes shared_page = align_down(jvm_.geometry.old.max, kHeapAlignment);
  heap_.cards.dirty({card_of(std::max(shared_page, std::exchange(largest_capacity_, capacity))), card_of(capacity)});
}

}  // namespace gcsim
