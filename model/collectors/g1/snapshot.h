#pragma once

#include <optional>
#include <utility>

#include "model/collectors/g1/finger_marker.h"
#include "model/references/reference_processor.h"
#include "model/runtime/runtime.h"

namespace gcsim {

// A marking of the old and humongous objects that were reachable at one moment, while the mutators go on. All that is
// newer counts as alive: this is "snapshot at the beginning".
class MarkingSnapshot {
 public:
  explicit MarkingSnapshot(Runtime& runtime)
      : references(runtime,
                   {.span = Span::old,
                    .discovery_is_atomic = false,
                    .processing_is_mt = runtime.flags().parallel_ref_proc_enabled},
                   runtime.flags().parallel_gc_threads),
        runtime_(runtime),
        marks_(runtime.objects, Span::old) {}

  void begin(const G1Regions& regions);
  // The marks stay until the next begins.
  void end() { marker_.reset(); }
  void abandon();
  [[nodiscard]] bool is_marking() const { return marker_.has_value(); }

  // Marks the object, if it is old and marking is under way.
  void keep(Oop object) {
    if (marker_) marker_->mark(thread, object);
  }
  // The same for all that it points at, its referent included.
  void keep_targets_of(Oop holder) {
    for (const Oop target : std::as_const(runtime_.objects).pointers(holder)) keep(target);
  }
  void keep_roots();
  // Before an evacuation, whose reference processing can pass what it has just promoted to `keep`.
  void cover() { marks_.cover(); }
  // For an object that has become old since the snapshot.
  void add_new(Oop settled) {
    if (marker_) marks_.mark_new(settled);
  }
  // For a humongous array that a pause has reclaimed.
  void forget(Oop settled);

  [[nodiscard]] bool is_marked(Oop settled) const { return marks_.bits.test(settled); }
  [[nodiscard]] FingerMarker& marker() { return *marker_; }

  ReferenceProcessor references;
  Worker thread;  // It stands for all the marking threads.

 private:
  Runtime& runtime_;
  Marks marks_;
  std::optional<FingerMarker> marker_;
};

}  // namespace gcsim
