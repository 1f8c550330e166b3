#include "model/runtime/reference_state.h"

#include <utility>

namespace gcsim {

void ReferenceState::register_finalizer(Heap& heap, Ref reference) {
  if (newest_finalizer != Ref::null) {
    heap.write(reference, kOlderLink, newest_finalizer);
    heap.write(newest_finalizer, kNewerLink, reference);
  }
  newest_finalizer = reference;
}

void ReferenceState::make_pending(Heap& heap, Ref reference) {
  heap.objects[reference].inactive = true;
  heap.write_precisely(reference, kNextPending, std::exchange(newest_pending, reference));
}

void ReferenceState::handle_pending(Heap& heap) {
  while (newest_pending != Ref::null) {
    const Object object = heap.objects[newest_pending];
    const Ref reference = std::exchange(newest_pending, object.inline_pointers[kNextPending]);
    heap.write(reference, kNextPending, Ref::null);
    if (object.kind() != ReferenceKind::final) continue;

    heap.write(reference, kReferent, Ref::null);
    const Ref older = object.inline_pointers[kOlderLink];
    const Ref newer = object.inline_pointers[kNewerLink];
    if (newest_finalizer == reference) newest_finalizer = older;
    if (older != Ref::null) heap.write(older, kNewerLink, newer);
    if (newer != Ref::null) heap.write(newer, kOlderLink, older);
    heap.write(reference, kOlderLink, Ref::null);
    heap.write(reference, kNewerLink, Ref::null);
  }
}

}  // namespace gcsim
