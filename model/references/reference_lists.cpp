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
  runtime.heap->on_finalizer_list_store(Writer::mutator);
}

void make_pending(Runtime& runtime, Oop reference) {
  runtime.objects[reference].inactive = true;
  runtime.store(reference, kNextPending, std::exchange(runtime.references.newest_pending, reference), Writer::jvm);
}

void handle_pending_references(Runtime& runtime) {
  Oop& newest_finalizer = runtime.references.newest_finalizer;
  Oop& newest_pending = runtime.references.newest_pending;
  const auto store = [&](Oop holder, std::uint32_t index, Oop target) {
    runtime.store(holder, index, target, Writer::reference_threads);
  };
  while (newest_pending != Oop::null) {
    const Object object = runtime.objects[newest_pending];
    const Oop reference = std::exchange(newest_pending, object.inline_pointers[kNextPending]);
    store(reference, kNextPending, Oop::null);
    if (object.kind() != ReferenceKind::final) continue;

    store(reference, kReferent, Oop::null);
    const Oop older = object.inline_pointers[kOlderLink];
    const Oop newer = object.inline_pointers[kNewerLink];
    if (newest_finalizer == reference) {
      newest_finalizer = older;
      runtime.heap->on_finalizer_list_store(Writer::reference_threads);
    }
    if (older != Oop::null) store(older, kNewerLink, newer);
    if (newer != Oop::null) store(newer, kOlderLink, older);
    store(reference, kOlderLink, Oop::null);
    store(reference, kNewerLink, Oop::null);
  }
}

}  // namespace gcsim
