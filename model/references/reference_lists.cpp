#include "model/references/reference_lists.h"

#include <utility>
#include <vector>

#include <boost/range/adaptor/reversed.hpp>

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
  std::vector<Oop> to_finalize;
  while (newest_pending != Oop::null) {
    const Oop reference = std::exchange(newest_pending, runtime.objects.pointers(newest_pending)[kNextPending]);
    store(reference, kNextPending, Oop::null);
    if (runtime.objects[reference].kind() == ReferenceKind::final) to_finalize.push_back(reference);
  }

  // A reference queue gives its newest entry first.
  for (const Oop reference : boost::adaptors::reverse(to_finalize)) {
    const Oop older = runtime.objects.pointers(reference)[kOlderLink];
    const Oop newer = runtime.objects.pointers(reference)[kNewerLink];
    if (newest_finalizer == reference) {
      newest_finalizer = older;
      runtime.heap->on_finalizer_list_store(Writer::reference_threads);
    }
    if (newer != Oop::null) store(newer, kOlderLink, older);
    if (older != Oop::null) store(older, kNewerLink, newer);
    for (const std::uint32_t index : {kNewerLink, kOlderLink, kReferent}) store(reference, index, Oop::null);
  }
}

}  // namespace gcsim
