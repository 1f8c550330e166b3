#include "model/tracing/marker.h"

#include <utility>

namespace gcsim {

Marker::Marker(Runtime& runtime, ReferenceProcessor& references, Marks& marks, Settings settings)
    : runtime_(runtime), objects_(runtime.objects), marks_(marks), references_(references), settings_(settings) {
  marks_.cover();
}

void Marker::scan_reference(Worker& worker, Oop oop) {
  const std::span<Oop> pointers = objects_.pointers(oop);
  if (settings_.links_before_referent) mark_all(worker, pointers.subspan(kOlderLink));
  const Oop referent = pointers[kReferent];
  const bool discovered = referent != Oop::null && !is_alive(referent) && references_.discover(oop, worker);
  met_soft_reference_ = met_soft_reference_ || objects_[oop].kind() == ReferenceKind::soft;
  if (!discovered) mark(worker, pointers[kReferent]);
  mark(worker, pointers[kNextPending]);
  if (objects_[oop].kind() == ReferenceKind::final && std::exchange(finalizer_class_is_unmarked_, false)) {
    worker.queue.push({kFinalizerClass});
  }
  if (!settings_.links_before_referent) mark_all(worker, pointers.subspan(kOlderLink));
}

}  // namespace gcsim
