#pragma once

#include <cstdint>
#include <vector>

#include "model/base/units.h"
#include "model/collectors/generational/generational_heap.h"

namespace gcsim {

// What the JVM and its class library keep about references, whichever collector runs.
struct ReferenceState {
  // Puts a new final reference at the head of the finalizer list.
  void register_finalizer(Heap& heap, Ref reference);
  // Makes a settled reference inactive, and puts it at the head of the pending list.
  void make_pending(Heap& heap, Ref reference);
  // What the reference handler and the finalizer thread do after a pause. A trace has no queues, and its finalizers
  // take no time.
  void handle_pending(Heap& heap);

  // The heads of the two lists, which are roots.
  Ref newest_finalizer = Ref::null;
  Ref newest_pending = Ref::null;
  std::vector<Ref> jni_weak_handles;

  // It moves only in collections. Making or reading a soft reference copies it, not the present time.
  std::uint64_t soft_clock_ms = 0;
  // Of the whole heap, after the last full collection or sweep. Models Universe::update_heap_info_at_gc.
  Bytes used_at_last_gc;
};

}  // namespace gcsim
