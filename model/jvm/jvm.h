#pragma once

#include <cstdint>
#include <exception>
#include <memory>

#include "model/base/ids.h"
#include "model/collectors/collector.h"
#include "model/events/records.h"
#include "model/objects/mutator_checks.h"
#include "model/references/awaited_references.h"
#include "model/runtime/runtime.h"

namespace gcsim {

// Ends the simulated program. The JVM's `finish` tells of it.
class OutOfMemoryError : public std::exception {};

// One simulated JVM, as its program sees it: each event of a trace is one call. An event that no program could make is
// an InputError.
//
// The usual allocation only bumps a TLAB. What it cost, and whatever has fallen due in the background, is caught up
// with at the next TLAB miss, change of thread, `work` or `request_gc`.
class Jvm {
 public:
  Jvm(const JvmConfig& config, Listener& listener);
  Jvm(const Jvm&) = delete;
  Jvm& operator=(const Jvm&) = delete;
  ~Jvm() = default;

  // Before any event: the first `count` objects are those of the class-data archive, which takes that much room.
  void load_archive(std::uint64_t count, Bytes size);

  void allocate(ObjectId id, Bytes size, std::uint32_t slots) {
    check_size(size, slots);
    add(id, {to_words(size), slots});
  }
  void allocate(ObjectId id, const Shape& shape) { add(id, ObjectForm::of(shape, runtime_.layout())); }
  // The fields that a subclass has `added` only take room.
  void allocate_reference(ObjectId id, ReferenceKind kind, ObjectId referent, const Shape& added = {});

  // Whether the objects from `first` on, which take `size` together, all go into the running thread's buffer. Then no
  // time passes and no collection runs among them, so those that die there may be skipped. `dead_point_back` says that
  // some of those point at objects before `first`.
  [[nodiscard]] bool can_skip_among(ObjectId first, Words size, bool dead_point_back) const {
    return size <= tlab_->free() && first == runtime_.objects.next_to_skip() &&
           !(dead_point_back && runtime_.heap->marks_from_dead_objects());
  }
  // Allocates the objects up to `last`, which take `size` together and are never named. Does nothing, and returns
  // false, unless they all go into the running thread's buffer.
  [[gnu::always_inline]] bool skip_to(ObjectId last, Words size) {
    const ObjectId first = objects().next_to_skip();
    const std::uint64_t others = static_cast<std::uint64_t>(last) - static_cast<std::uint64_t>(first);
    if (size > tlab_->free() || first == ObjectId::null || first > kLastSkipped || others >= size.count) return false;
    tlab_->bump(size);
    objects().skip(others + 1);
    return true;
  }

  // Each branch is the same call, but in the first the compiler knows which tier it is dealing with.
  [[gnu::always_inline]] void store(ObjectId id, std::uint32_t slot, ObjectId target) {
    if (objects().is_recent(id) && objects().is_recent(target)) [[likely]] {
      return write_slot(id, objects().recent(id), slot, objects().recent(target));
    }
    const Oop holder = find(id);
    const Oop value = target == ObjectId::null ? Oop::null : find(target);
    if (archived_left_ > 0) [[unlikely]] {
      return write_archived_slot(id, holder, slot, value);
    }
    write_slot(id, holder, slot, value);
  }
  void hold(ObjectId id) { add_hold(objects(), id); }
  [[gnu::always_inline]] void drop(ObjectId id) {
    if (objects().is_recent(id)) [[likely]] {
      return remove_hold(objects(), id, objects().recent(id));
    }
    remove_hold(objects(), id, find(id));
  }

  void get(ObjectId reference);
  void clear(ObjectId reference);
  // Holds both until a collection has cleared the reference, as a table with weak keys holds an entry and its value.
  void keep_until_cleared(ObjectId id, ObjectId reference) { awaited_.keep(objects(), id, reference); }
  void add_jni_weak_handle(ObjectId id);

  void switch_to(ThreadId thread);
  // Only `switch_to` and `finish` may follow.
  void exit_thread();
  void work(std::uint64_t nanoseconds);
  void request_gc(GcRequest request);
  void system_gc() { request_gc(GcRequest::system); }
  void set_classes(std::uint64_t loaded) { runtime_.classes = check_classes(loaded); }

  RunRecord finish();

  [[nodiscard]] bool has_running_thread() const { return tlab_ != nullptr; }
  [[nodiscard]] Runtime& runtime() { return runtime_; }
  [[nodiscard]] Collector& collector() { return *collector_; }

 private:
  ObjectStore& objects() { return runtime_.objects; }

  Oop add(ObjectId id, ObjectForm form) {
    if (form.size <= tlab_->free() && objects().is_prepared_for(id)) [[likely]] {
      return objects().add(tlab_->bump(form.size), form);
    }
    return add_slowly(id, form.size, form.pointer_count, form.is_instance, form.has_spare_slot);
  }
  Oop find(ObjectId id) { return find_object(objects(), id); }
  [[gnu::always_inline]] void write_slot(ObjectId id, Oop holder, std::uint32_t slot, Oop target) {
    check_slot(id, objects()[holder], slot);
    runtime_.store(holder, slot, target);
  }

  // It takes a form in parts, or the usual allocation would pay for packing one into registers.
  Oop add_slowly(ObjectId id, Words size, std::uint32_t pointer_count, bool is_instance, bool has_spare_slot);
  Oop add_archived(ObjectId id, ObjectForm form);
  void write_archived_slot(ObjectId id, Oop holder, std::uint32_t slot, Oop target);
  Address place(Words size);
  void catch_up();
  void run_for(Duration time);
  void run_mutators(Duration time);
  void resume_after_pauses();

  Runtime runtime_;
  std::unique_ptr<Collector> collector_;
  ThreadLocalAllocBuffer* tlab_ = nullptr;  // The running thread's.
  Address counted_top_;                     // How far its buffer has been counted in `run_`.
  Bytes uncharged_;                         // Allocated, but neither in `run_` nor on the clock yet.
  Picoseconds uncharged_rest_;
  AwaitedReferences awaited_;
  RunRecord run_;
  Space archive_;
  std::uint64_t archived_left_ = 0;  // Until it is 0 there is no TLAB, so every allocation is slow.
};

}  // namespace gcsim
