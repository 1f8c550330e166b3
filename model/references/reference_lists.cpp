#include "model/references/reference_lists.h"

#include <utility>

namespace gcsim {

void register_finalizer(Runtime& runtime, Oop reference) {
  Oop& newest_finalizer = runtime.references.newest_finalizer;
  if (newest_finalizer != Oop::null) {
    runtime.store(reference, kOlderLink, newest_finalizer);
    runtime.store(newest_finalizer, kNewerLink, reference);
  }
  newest_finalizer = reference;
  runtime.heap->on_finalizer_list_store();
}

void make_pending(Runtime& runtime, Oop reference) {
  runtime.objects[reference].inactive = true;
  runtime.store(reference, kNextPending, std::exchange(runtime.references.newest_pending, reference), Writer::jvm);
}

void handle_pending_references(Runtime& runtime) {
  Oop& newest_finalizer = runtime.references.newest_finalizer;
  Oop& newest_pending = runtime.references.newest_pending;
  while (newest_pending != Oop::null) {
    const Object object = runtime.objects[newest_pending];
    const Oop reference = std::exchange(newest_pending, object.inline_pointers[kNextPending]);
    runtime.store(reference, kNextPending, Oop::null);
    if (object.kind() != ReferenceKind::final) continue;

    runtime.store(reference, kReferent, Oop::null);
    const Oop older = object.inline_pointers[kOlderLink];
    const Oop newer = object.inline_pointers[kNewerLink];
    if (newest_finalizer == reference) {
      newest_finalizer = older;
      runtime.heap->on_finalizer_list_store();
    }
    if (older != Oop::null) runtime.store(older, kNewerLink, newer);
    if (newer != Oop::null) runtime.store(newer, kOlderLink, older);
    runtime.store(reference, kOlderLink, Oop::null);
    runtime.store(reference, kNewerLink, Oop::null);
  }
}

}  // namespace gcsim
