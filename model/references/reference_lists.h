#pragma once

// The class library's two lists: the final references whose objects have yet to be finalized, and the references that
// a collection has enqueued. Their heads are in `ReferenceState`.

#include "model/runtime/runtime.h"

namespace gcsim {

// Puts a new final reference at the head of the finalizer list.
void register_finalizer(Runtime& runtime, Oop reference);

// Makes a settled reference inactive, and puts it at the head of the pending list.
void make_pending(Runtime& runtime, Oop reference);

// What the reference handler does after a pause. A trace has no queues, so only final references go anywhere.
// Returns whether any were pending.
bool handle_pending_references(Runtime& runtime);

// What the finalizer thread does in so much of the mutators' time.
void run_finalizers(Runtime& runtime, Duration time);

}  // namespace gcsim
