#pragma once

#include <algorithm>
#include <cstdint>

#include "model/references/reference_processor.h"
#include "model/references/tracer.h"
#include "model/runtime/runtime.h"

namespace gcsim {

// Marks the whole heap for a full collection, depth first. An object is marked when it is pushed; a long array pushes
// one stride of its slots, and the rest waits until nothing else does. Models MarkSweep and ParCompactionManager.
class Marker final : public Tracer {
 public:
  struct Costs {
    Picoseconds per_object;
    Picoseconds per_byte;
  };

  // Opens the store's collection.
  Marker(Runtime& runtime, ReferenceProcessor& references, Costs costs);
  // For CMS: it carries on from the marks that are there, and takes young objects to be alive without following them.
  static Marker of_old_generation(Runtime& runtime, ReferenceProcessor& references, Costs costs) {
    return {runtime, references, costs, Span::old};
  }

  void mark(Worker& worker, Ref& pointer) {
    if (pointer == Ref::null || is_outside(pointer)) return;
    const Ref ref = objects_.settle(pointer);
    if (marked_.test(ref)) return;
    marked_.set(ref);
    objects_.prefetch(ref);
    worker.queue.push({ref});
  }

  bool step(Worker& worker) override {
    if (!worker.queue.empty()) {
      const Ref ref = worker.queue.pop_newest().object;
      ref == kFinalizerClass ? mark(worker, runtime_.references.newest_finalizer) : scan(worker, ref);
    } else if (!worker.arrays.empty()) {
      scan_stride(worker, worker.arrays.pop_newest());
    } else {
      return false;
    }
    return true;
  }

  [[nodiscard]] bool is_alive(Ref object) const override {
    return is_outside(object) || marked_.test(objects_.if_settled(object));
  }
  void keep_alive(Worker& worker, Ref holder, std::uint32_t index) override {
    mark(worker, objects_.pointers(holder)[index]);
  }
  [[nodiscard]] Bytes traced() const override { return to_bytes(marked_size_); }
  [[nodiscard]] bool met_soft_reference() const { return met_soft_reference_; }

  // Offers a marked reference for discovery, and marks the targets that are strong.
  void scan_reference(Worker& worker, Ref ref);
  // Where classes are heap objects, the first final reference that is scanned pushes its class, and that leads to the
  // head of the finalizer list.
  void follow_finalizer_class() { finalizer_class_is_unmarked_ = true; }

 private:
  static constexpr Ref kFinalizerClass = Ref::null;  // As a queue's entry.

  Marker(Runtime& runtime, ReferenceProcessor& references, Costs costs, Span span);

  [[nodiscard]] bool is_outside(Ref object) const { return span_ == Span::old && objects_.is_young(object); }

  void scan(Worker& worker, Ref ref) {
    const Object& object = objects_[ref];
    marked_size_ += object.size();
    worker.charge(costs_.per_object + costs_.per_byte * object.scanned_size().count);
    if (object.is_reference) {
      scan_reference(worker, ref);
    } else {
      scan_stride(worker, {ref, 0});
    }
  }
  void scan_stride(Worker& worker, WorkItem from) {
    const std::span<Ref> rest = objects_.pointers(from.object).subspan(from.index);
    for (Ref& pointer : rest.first(std::min<std::size_t>(rest.size(), stride_))) mark(worker, pointer);
    if (rest.size() > stride_) worker.arrays.push({from.object, from.index + stride_});
  }

  Runtime& runtime_;
  ObjectStore& objects_;
  Bitmap<Ref>& marked_;
  ReferenceProcessor& references_;
  Costs costs_;
  std::uint32_t stride_;
  Span span_;
  Words marked_size_;
  bool finalizer_class_is_unmarked_ = false;
  bool met_soft_reference_ = false;
};

}  // namespace gcsim
