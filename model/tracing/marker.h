#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <span>

#include "model/references/reference_processor.h"
#include "model/references/tracer.h"
#include "model/runtime/runtime.h"
#include "model/tracing/marks.h"

namespace gcsim {

// Marks depth first, carrying on from the marks that are there. An object is marked when it is pushed, and a long array
// pushes its slots a stride at a time. Models MarkSweep and ParCompactionManager.
class Marker final : public Tracer {
 public:
  struct Settings {
    Picoseconds cost_per_object;
    Picoseconds cost_per_byte;
    std::uint32_t array_stride = std::numeric_limits<std::uint32_t>::max();  // Slots. By default an array is not cut.
    ArrayMarking arrays = ArrayMarking::first_stride_at_once;
    bool links_before_referent = false;
  };

  // Within a collection of the object store, unless the marks leave out the collection set.
  Marker(Runtime& runtime, ReferenceProcessor& references, Marks& marks, Settings settings);

  void mark(Worker& worker, Oop& pointer) {
    if (pointer == Oop::null || marks_.is_outside(pointer)) return;
    const Oop oop = objects_.settle(pointer);
    if (marks_.bits.test(oop)) return;
    marks_.bits.set(oop);
    objects_.prefetch(oop);
    worker.queue.push({oop});
  }

  bool step(Worker& worker) override {
    if (!worker.queue.empty()) {
      const WorkItem item = worker.queue.pop_newest();
      if (item.index != 0) {
        scan_next_stride(worker, item);
      } else if (item.object == kFinalizerClass) {
        mark(worker, runtime_.references.newest_finalizer);
      } else {
        scan(worker, item.object);
      }
    } else if (!worker.arrays.empty()) {
      scan_stride(worker, worker.arrays.pop_newest());
    } else {
      return false;
    }
    return true;
  }

  [[nodiscard]] bool is_alive(Oop object) const override { return marks_.is_alive(object); }
  void keep_alive(Worker& worker, Oop holder, std::uint32_t index) override {
    mark(worker, objects_.pointers(holder)[index]);
  }
  [[nodiscard]] Bytes traced() const override { return to_bytes(marked_size_); }
  [[nodiscard]] bool met_soft_reference() const { return met_soft_reference_; }

  // Offers a marked reference for discovery, and marks the targets that are strong.
  void scan_reference(Worker& worker, Oop oop);
  // Where classes are heap objects, the first final reference that is scanned pushes its class, and that leads to the
  // head of the finalizer list.
  void follow_finalizer_class() { finalizer_class_is_unmarked_ = true; }

 private:
  // A queue's entry is an object, this, or an array with one more than the slot at which its next stride begins.
  static constexpr Oop kFinalizerClass = Oop::null;

  void scan(Worker& worker, Oop oop) {
    const Object& object = objects_[oop];
    marked_size_ += object.size();
    worker.charge(settings_.cost_per_object + settings_.cost_per_byte * object.scanned_size().count);
    if (object.is_reference) {
      scan_reference(worker, oop);
    } else if (object.is_instance || object.pointer_count == 0) {
      mark_all(worker, objects_.pointers(oop));
    } else if (settings_.arrays == ArrayMarking::first_stride_at_once) {
      scan_stride(worker, {oop, 0});
    } else if (settings_.arrays == ArrayMarking::all_later) {
      worker.arrays.push({oop, 0});
    } else {
      scan_in_turn(worker, oop, 0, object.array_length(runtime_.layout()) % settings_.array_stride);
    }
  }
  void mark_all(Worker& worker, std::span<Oop> pointers) {
    for (Oop& pointer : pointers) mark(worker, pointer);
  }
  void scan_stride(Worker& worker, WorkItem from) {
    const std::span<Oop> rest = objects_.pointers(from.object).subspan(from.index);
    mark_all(worker, rest.first(std::min<std::size_t>(rest.size(), settings_.array_stride)));
    if (rest.size() > settings_.array_stride) worker.arrays.push({from.object, from.index + settings_.array_stride});
  }
  void scan_next_stride(Worker& worker, WorkItem item) {
    scan_in_turn(worker, item.object, item.index - 1, settings_.array_stride);
  }
  // The rest of the array goes below what these slots push.
  void scan_in_turn(Worker& worker, Oop array, std::uint32_t first, std::size_t count) {
    const std::span<Oop> rest = objects_.pointers(array).subspan(first);
    if (rest.size() > count) worker.queue.push({array, first + static_cast<std::uint32_t>(count) + 1});
    mark_all(worker, rest.first(std::min(rest.size(), count)));
  }

  Runtime& runtime_;
  ObjectStore& objects_;
  Marks& marks_;
  ReferenceProcessor& references_;
  Settings settings_;
  Words marked_size_;
  bool finalizer_class_is_unmarked_ = false;
  bool met_soft_reference_ = false;
};

}  // namespace gcsim
