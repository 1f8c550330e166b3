#pragma once

#include <cstdint>
#include <vector>

#include "model/base/ids.h"
#include "model/events/events.h"
#include "model/events/records.h"

namespace gcsim {

// What the JVM and its class library keep about references, whichever collector runs.
struct ReferenceState {
  // The heads of two lists, which are roots.
  Oop newest_finalizer = Oop::null;
  Oop newest_pending = Oop::null;

  // The final references whose objects wait for the finalizer thread, which takes the last first. They are still on
  // the finalizer list, and so stay alive.
  std::vector<Oop> finalizer_queue;
  Duration finalizer_progress{};  // On the object that it is at.

  std::vector<Oop> jni_weak_handles;

  // It moves only in collections. Making or reading a soft reference copies it, not the present time.
  std::uint64_t soft_clock_ms = 0;
  bool has_soft_references = false;
  SoftReads soft_reads;  // In the whole run.
  // After the last full collection or sweep. Soft references are kept by how free that left it.
  Occupancy heap_at_last_gc;
};

}  // namespace gcsim
