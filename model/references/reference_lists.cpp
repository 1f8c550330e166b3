#include "model/references/reference_lists.h"

#include <utility>
#include <vector>

namespace gcsim {
namespace {

void unregister_finalizer(Runtime& runtime, Oop reference) {
  const auto store = [&](Oop holder, std::uint32_t index, Oop target) {
    runtime.store(holder, index, target, Writer::reference_threads);
  };
  const Oop older = runtime.objects.pointers(reference)[kOlderLink];
  const Oop newer = runtime.objects.pointers(reference)[kNewerLink];
  if (runtime.references.newest_finalizer == reference) {
    runtime.references.newest_finalizer = older;
    runtime.heap->on_finalizer_list_store(Writer::reference_threads);
  }
  if (newer != Oop::null) store(newer, kOlderLink, older);
  if (older != Oop::null) store(older, kNewerLink, newer);
  for (const std::uint32_t index : {kNewerLink, kOlderLink, kReferent}) store(reference, index, Oop::null);
}

}  // namespace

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

bool handle_pending_references(Runtime& runtime) {
  Oop& newest_pending = runtime.references.newest_pending;
  const bool had_any = newest_pending != Oop::null;
  while (newest_pending != Oop::null) {
    const Oop reference = std::exchange(newest_pending, runtime.objects.pointers(newest_pending)[kNextPending]);
    runtime.store(reference, kNextPending, Oop::null, Writer::reference_threads);
    if (runtime.objects[reference].kind() == ReferenceKind::final)
      runtime.references.finalizer_queue.push_back(reference);
  }
  run_finalizers(runtime, {});
  return had_any;
}

void run_finalizers(Runtime& runtime, Duration time) {
  std::vector<Oop>& queue = runtime.references.finalizer_queue;
  Duration& progress = runtime.references.finalizer_progress;
  for (progress += time; !queue.empty() && progress >= runtime.config.finalizer_time; queue.pop_back()) {
    progress -= runtime.config.finalizer_time;
    unregister_finalizer(runtime, queue.back());
  }
  if (queue.empty()) progress = {};
}

}  // namespace gcsim
