#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "model/base/flat_array.h"
#include "model/runtime/runtime.h"
#include "model/spaces/card_table.h"
#include "model/spaces/space.h"
#include "model/spaces/touched_pages.h"

namespace gcsim {

// The heap of Serial, Parallel and CMS: eden and two survivor spaces, which are the collection set, over an old
// generation whose pointers into them are found by a card table. How the old generation hands out room is its own
// business. It lies at the bottom of the address space, so that its cards count from 0.
class GenerationalHeap : public Heap {
 public:
  // The young spaces lie in the order eden, from, to.
  GenerationalHeap(Runtime& runtime, std::function<OldUsage()> old_usage);

  [[nodiscard]] HeapUsage usage() const final;
  [[nodiscard]] Bytes young_used() const { return eden.used() + from.used(); }
  [[nodiscard]] Bytes young_capacity() const { return eden.capacity() + from.capacity(); }
  [[nodiscard]] bool young_is_empty() const { return eden.empty() && from.empty() && to.empty(); }
  // False for null.
  [[nodiscard]] bool is_young(Oop object) const { return objects.in_collection_set(object); }

  [[nodiscard]] Words largest_tlab() const final { return eden.room(); }
  std::optional<Space> allocate_tlab(Words /*least*/, Words size) final { return eden.split_off(size); }

  // What `old.allocate` gives, if this JVM loads the archive.
  template <class Old>
  std::optional<Space> make_room_for_archive(Old& old, Words size) const {
    const std::optional<Address> start = loads_archive() ? old.allocate(size) : std::nullopt;
    return start ? std::optional(Space::of(*start, size)) : std::nullopt;
  }
  // Pretenures the object just allocated if it lies in the old generation. Returns its Oop.
  Oop pretenure_if_old(Oop object);
  // For a compaction that has moved a young object into the old generation.
  void make_old(Oop object) {
    objects.leave_collection_set(object);
    old_objects.push_back(object);
  }
  // Puts `old_objects` in address order.
  void sort_old_objects();

  [[nodiscard]] std::size_t card_of_pointer(const Object& object, std::uint32_t index) const {
    return card_of(object.place_of(index, layout));
  }
  void on_store(const Store& store) override {
    if (!is_young(store.holder)) dirty_card_for(store);
  }
  void remember(Oop holder, std::uint32_t index) final {
    Object& object = objects[holder];
    cards.dirty(card_of_pointer(object, index));
    add_to_remembered_set(holder, object);
  }
  // The cards say in which order, and at what cost, a young collection scans the old generation. The remembered set
  // says what it would find: the old objects that may point into the young generation. This empties it, lowest first.
  [[nodiscard]] std::vector<PlacedObject> take_remembered_set();
  // A compaction leaves all cards clean if the young generation is empty, and otherwise all dirty.
  virtual void reset_cards(Address old_top);

  // A collection calls the first before it moves anything: the mutators have paid for what is in use by then. It calls
  // the second afterwards, to wait for the pages that it was the first to write to. Its workers share that wait as they
  // shared their work.
  void note_touched_pages();
  void pay_for_touched_pages(Address old_top, std::span<const WorkerRecord> workers = {});

  // A walk of eden must step over its dead objects too. A collection that leaves none there calls
  // `forget_dead_in_eden`.
  [[nodiscard]] std::uint64_t objects_to_walk_in_eden() const {
    return objects.allocated_count() - allocated_before_eden_;
  }
  void forget_dead_in_eden() { allocated_before_eden_ = objects.allocated_count(); }

  void report_exit() const final;
  [[nodiscard]] std::optional<std::string_view> fault_in(Oop oop, bool reachable) const final;

  ObjectStore& objects;
  const ObjectLayout layout;
  const Address young_bottom;
  Space eden;
  Space from;
  Space to;
  CardTable cards;             // Whoever grows the old generation must make it cover that.
  FlatArray<Oop> old_objects;  // In order of arrival.

 protected:
  // The card barrier. A mutator dirties the card of the slot in an array, but of the header in an instance; the JVM
  // always dirties that of the field. Returns the card.
  std::size_t dirty_card_for(const Store& store) {
    Object& object = objects[store.holder];
    const bool by_header = object.is_instance && store.writer != Writer::jvm;
    const std::size_t card = by_header ? card_of(to_bytes(object.address())) : card_of_pointer(object, store.index);
    cards.dirty(card);
    if (is_young(store.new_value)) add_to_remembered_set(store.holder, object);
    return card;
  }

 private:
  void add_to_remembered_set(Oop holder, Object& object) {
    if (object.remembered) return;
    object.remembered = true;
    remembered_set_.push_back({object.address(), holder});
  }

  [[nodiscard]] bool loads_archive() const;
  std::uint64_t touch_pages_in_use(Address old_top);

  Runtime& runtime_;
  std::uint64_t allocated_before_eden_ = 0;
  TouchedPages touched_pages_;
  std::function<OldUsage()> old_usage_;
  std::vector<PlacedObject> remembered_set_;
};

}  // namespace gcsim
