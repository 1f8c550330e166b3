#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <vector>

#include "model/base/layout.h"
#include "model/objects/mutator_checks.h"
#include "model/objects/object_store.h"

namespace gcsim {

// Both moments are counts of the bytes that had been allocated, the object's own included.
struct Lifespan {
  Bytes size;
  Bytes birth;
  Bytes death;
};

// A trace's objects, with no JVM around them: it takes a Jvm's calls, checks them alike, and keeps what is strongly
// reachable. A final reference lives at least as long as its referent. Memory goes by what is alive.
class LiveHeap {
 public:
  // Told of each death, at its exact moment but some time after it.
  using DeathListener = std::function<void(const Lifespan&)>;

  explicit LiveHeap(const ObjectLayout& layout, DeathListener on_death = {});

  void allocate(ObjectId id, Bytes size, std::uint32_t slots) {
    check_size(size, slots);
    add(id, size, slots);
  }
  void allocate(ObjectId id, const Shape& shape) { add(id, to_bytes(layout_.size_of(shape)), shape.pointers); }
  void allocate_reference(ObjectId id, ReferenceKind kind, ObjectId referent, const Shape& added);
  void store(ObjectId id, std::uint32_t slot, ObjectId target) {
    const Oop holder = find_object(objects_, id);
    check_slot(id, objects_[holder], slot);
    Oop& pointer = objects_.pointers(holder)[slot];
    note_loss(pointer);
    pointer = target == ObjectId::null ? Oop::null : find_object(objects_, target);
  }
  void hold(ObjectId id) { add_hold(objects_, id); }
  void drop(ObjectId id) {
    const Oop oop = find_object(objects_, id);
    remove_hold(objects_, id, oop);
    note_loss(oop);
  }
  void get(ObjectId reference) { find_reference(objects_, reference); }
  void clear(ObjectId reference);
  // How long that lasts is up to a collector, and there is none here.
  void keep_until_cleared(ObjectId id, ObjectId reference) {
    find_object(objects_, id);
    find_reference(objects_, reference);
  }
  void add_jni_weak_handle(ObjectId id) { find_object(objects_, id); }
  void switch_to(ThreadId /*thread*/) { running_ = true; }
  void exit_thread() { running_ = false; }
  void work(std::uint64_t nanoseconds) { worked_ += check_work(nanoseconds, worked_); }
  void request_gc(GcRequest /*request*/) {}
  void set_classes(std::uint64_t loaded) { check_classes(loaded); }
  [[nodiscard]] bool has_running_thread() const { return running_; }

  [[nodiscard]] const ObjectLayout& layout() const { return layout_; }
  [[nodiscard]] Bytes allocated() const { return allocated_; }

  // Reclaims the dead. Until the next call of the program, all objects are then alive and settled.
  void collect();
  [[nodiscard]] const ObjectStore& objects() const { return objects_; }
  // The held objects, and the final references that wait for their referents.
  [[nodiscard]] std::vector<Oop> roots() const;
  [[nodiscard]] ObjectId id_of(Oop oop) const { return histories_[objects_.dense_index(oop)].id; }

 private:
  struct History {
    ObjectId id = ObjectId::null;
    Bytes birth;
    Bytes last_loss;  // When a hold on it or a pointer to it last went.
  };

  Oop add(ObjectId id, Bytes size, std::uint32_t slots);
  History& history_of(Oop oop) { return histories_[objects_.dense_index(oop)]; }
  void note_loss(Oop oop) { history_of(oop).last_loss = allocated_; }  // Null has a history too.

  void find_live();
  [[nodiscard]] bool is_live(Oop oop) const { return colours_[objects_.dense_index(oop)] != 0; }
  void report_deaths();
  void keep_live();

  ObjectLayout layout_;
  ObjectStore objects_;           // A reference has no pointers here, and only a final one keeps its referent.
  FlatArray<History> histories_;  // By dense index, as are the colours.
  std::vector<std::uint8_t> colours_;
  std::vector<Oop> finals_;  // Oldest first.
  DeathListener on_death_;
  Bytes allocated_;
  Duration worked_{};
  bool running_ = true;
  std::int64_t room_;  // For objects and slots, until the next collection.
};

}  // namespace gcsim
