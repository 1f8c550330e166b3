#include "model/collectors/marker.h"

#include <limits>
#include <utility>

namespace gcsim {
namespace {

// CMS does not cut arrays into strides.
constexpr std::uint32_t kWholeArray = std::numeric_limits<std::uint32_t>::max();

}  // namespace

Marker::Marker(Runtime& runtime, ReferenceProcessor& references, Picoseconds cost_per_object, Span span)
    : runtime_(runtime),
      objects_(runtime.heap.objects),
      marked_(objects_.marked()),
      references_(references),
      cost_per_object_(cost_per_object),
      cost_per_byte_(span == Span::old ? runtime.costs().mark_byte_cms : runtime.costs().mark_byte),
      stride_(span == Span::old ? kWholeArray : runtime.config.jdk.marking_array_stride),
      span_(span) {}

Marker::Marker(Runtime& runtime, ReferenceProcessor& references, Picoseconds cost_per_object)
    : Marker(runtime, references, cost_per_object, Span::heap) {
  objects_.begin_collection();
  const std::vector<Ref>& pending = runtime.references.pending;
  for (std::size_t i = 1; i < pending.size(); ++i) next_pending_[pending[i]] = pending[i - 1];
  marked_.clear();
}

void Marker::scan_reference(Worker& worker, Ref ref) {
  const std::span<Ref> pointers = objects_.pointers(ref);
  const Ref referent = pointers[kReferent];
  const bool discovered = referent != Ref::null && !is_alive(referent) && references_.discover(runtime_, ref, worker);
  if (!discovered) mark(worker, pointers[kReferent]);
  if (const auto link = next_pending_.find(ref); link != next_pending_.end()) mark(worker, link->second);
  if (objects_[ref].kind() == ReferenceKind::final && std::exchange(finalizer_class_is_unmarked_, false)) {
    worker.queue.push({kFinalizerClass});
  }
  for (Ref& pointer : pointers.subspan(kReferent + 1)) mark(worker, pointer);
}

}  // namespace gcsim
