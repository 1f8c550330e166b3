#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "model/base/flat_array.h"
#include "model/collectors/cms/mod_union_table.h"
#include "model/config/jvm_setup.h"
#include "model/objects/object_store.h"
#include "model/spaces/card_table.h"
#include "model/spaces/space.h"

namespace gcsim {

// An object and its address, for lists that are sorted by address.
struct Resident {
  Address address;
  Ref ref;
};

// What every collector's heap has: the objects, the young spaces, and the old generation's pointers into them. How the
// old generation hands out room is the collector's business.
class Heap {
 public:
  // The young spaces lie in the order eden, from, to.
  explicit Heap(const HeapGeometry& geometry);

  [[nodiscard]] Bytes young_used() const { return eden.used() + from.used(); }
  [[nodiscard]] Bytes young_capacity() const { return eden.capacity() + from.capacity(); }

  // A store by the program, with its write barrier: that dirties the card of the slot in an array, but of the header
  // in a reference object.
  void write(Ref holder, std::uint32_t index, Ref target) {
    objects.pointers(holder)[index] = target;
    if (!objects.is_young(holder)) note_write(holder, objects[holder].is_reference ? kHeader : index, target);
  }
  // A store by the JVM itself, which dirties the card of the field.
  void write_precisely(Ref holder, std::uint32_t index, Ref target) {
    objects.pointers(holder)[index] = target;
    if (!objects.is_young(holder)) note_write(holder, index, target);
  }

  // A collector has left a pointer of an old object pointing into the young generation.
  void remember(Ref holder, std::uint32_t index) {
    Object& object = objects[holder];
    cards.dirty(card_of(object.place_of(index)));
    list_as_remembered(holder, object);
  }

  // The cards say in which order, and at what cost, a young collection scans the old generation. This says what it
  // would find: the old objects that may point into the young generation, lowest first. They are then forgotten.
  [[nodiscard]] std::vector<Resident> take_remembered();

  // A compaction leaves all cards clean if the young generation is empty, and otherwise all dirty.
  void reset_cards(Address old_top);

  // Puts `old_objects` in address order.
  void sort_old_objects();

  ObjectStore objects;
  Space eden;
  Space from;
  Space to;
  CardTable cards;             // Whoever grows the old generation must make it cover that.
  FlatArray<Ref> old_objects;  // In order of arrival.
  ModUnionTable mod_union;

 private:
  static constexpr std::uint32_t kHeader = UINT32_MAX;  // In place of a pointer's index.

  void note_write(Ref holder, std::uint32_t index, Ref target);
  void list_as_remembered(Ref holder, Object& object) {
    if (object.remembered) return;
    object.remembered = true;
    remembered_.push_back({object.address(), holder});
  }

  std::vector<Resident> remembered_;
};

}  // namespace gcsim
