#include "model/references/reference_state.h"

namespace gcsim {

void ReferenceState::register_finalizer(Heap& heap, Ref reference) {
  if (newest_finalizer != Ref::null) {
    heap.write(reference, kOlderLink, newest_finalizer);
    heap.write(newest_finalizer, kNewerLink, reference);
  }
  newest_finalizer = reference;
}

void ReferenceState::handle_pending(Heap& heap) {
  for (const Ref reference : pending) {
    const Object object = heap.objects[reference];
    // Leaving the pending list is a write, even for a reference that keeps its referent.
    heap.write(reference, kReferent, object.kind() == ReferenceKind::final ? Ref::null : object.referent());
    if (object.kind() != ReferenceKind::final) continue;

    const Ref older = object.inline_pointers[kOlderLink];
    const Ref newer = object.inline_pointers[kNewerLink];
    if (newest_finalizer == reference) newest_finalizer = older;
    if (older != Ref::null) heap.write(older, kNewerLink, newer);
    if (newer != Ref::null) heap.write(newer, kOlderLink, older);
    heap.write(reference, kOlderLink, Ref::null);
    heap.write(reference, kNewerLink, Ref::null);
  }
  pending.clear();
}

}  // namespace gcsim
