#include "model/references/reference_lists.h"

#include <utility>

namespace gcsim {

void register_finalizer(Runtime& runtime, Ref reference) {
  Ref& newest_finalizer = runtime.references.newest_finalizer;
  if (newest_finalizer != Ref::null) {
    runtime.store(reference, kOlderLink, newest_finalizer);
    runtime.store(newest_finalizer, kNewerLink, reference);
  }
  newest_finalizer = reference;
}

void make_pending(Runtime& runtime, Ref reference) {
  runtime.objects[reference].inactive = true;
  runtime.store(reference, kNextPending, std::exchange(runtime.references.newest_pending, reference), Writer::jvm);
}

void handle_pending_references(Runtime& runtime) {
  Ref& newest_finalizer = runtime.references.newest_finalizer;
  Ref& newest_pending = runtime.references.newest_pending;
  while (newest_pending != Ref::null) {
    const Object object = runtime.objects[newest_pending];
    const Ref reference = std::exchange(newest_pending, object.inline_pointers[kNextPending]);
    runtime.store(reference, kNextPending, Ref::null);
    if (object.kind() != ReferenceKind::final) continue;

    runtime.store(reference, kReferent, Ref::null);
    const Ref older = object.inline_pointers[kOlderLink];
    const Ref newer = object.inline_pointers[kNewerLink];
    if (newest_finalizer == reference) newest_finalizer = older;
    if (older != Ref::null) runtime.store(older, kNewerLink, newer);
    if (newer != Ref::null) runtime.store(newer, kOlderLink, older);
    runtime.store(reference, kOlderLink, Ref::null);
    runtime.store(reference, kNewerLink, Ref::null);
  }
}

}  // namespace gcsim
