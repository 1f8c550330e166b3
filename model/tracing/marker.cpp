#include "model/tracing/marker.h"

#include <limits>
#include <utility>

namespace gcsim {
namespace {

// CMS does not cut arrays into strides.
constexpr std::uint32_t kWholeArray = std::numeric_limits<std::uint32_t>::max();

}  // namespace

Marker::Marker(Runtime& runtime, ReferenceProcessor& references, Costs costs, Span span)
    : runtime_(runtime),
      objects_(runtime.heap.objects),
      marked_(objects_.marked()),
      references_(references),
      costs_(costs),
      stride_(span == Span::old ? kWholeArray : runtime.config.jdk.marking_array_stride),
      span_(span) {}

Marker::Marker(Runtime& runtime, ReferenceProcessor& references, Costs costs)
    : Marker(runtime, references, costs, Span::heap) {
  objects_.begin_collection();
  marked_.clear();
}

void Marker::scan_reference(Worker& worker, Ref ref) {
  const std::span<Ref> pointers = objects_.pointers(ref);
  const Ref referent = pointers[kReferent];
  const bool discovered = referent != Ref::null && !is_alive(referent) && references_.discover(runtime_, ref, worker);
  met_soft_reference_ = met_soft_reference_ || objects_[ref].kind() == ReferenceKind::soft;
  if (!discovered) mark(worker, pointers[kReferent]);
  mark(worker, pointers[kNextPending]);
  if (objects_[ref].kind() == ReferenceKind::final && std::exchange(finalizer_class_is_unmarked_, false)) {
    worker.queue.push({kFinalizerClass});
  }
  for (Ref& pointer : pointers.subspan(kOlderLink)) mark(worker, pointer);
}

}  // namespace gcsim
