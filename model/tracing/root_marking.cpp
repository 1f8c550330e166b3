#include "model/tracing/root_marking.h"

#include <algorithm>
#include <utility>

namespace gcsim {

RootMarking::RootMarking(Runtime& runtime, Marker& marker, RootOrder order)
    : marker_(marker), order_(order), roots_(runtime.heap.objects.held()), held_count_(roots_.size()) {
  ReferenceState& state = runtime.references;
  const Ref finalizers = runtime.heap.objects.settle(state.newest_finalizer);
  const Ref pending = state.newest_pending;
  if (order == RootOrder::roots_first) {
    roots_.insert(roots_.end(), {finalizers, pending});
  } else {
    roots_.insert(roots_.begin(), {pending, finalizers});
    if (!runtime.config.jdk.marks_pending_list_first) std::swap(roots_[0], roots_[1]);
    first_held_ = roots_.size() - held_count_;
    if (order == RootOrder::one_by_one && runtime.config.jdk.marks_pending_list_first) marker.follow_finalizer_class();
  }
}

bool RootMarking::mark_next_roots(Worker& worker) {
  if (next_ == roots_.size()) return false;
  const bool all_held = order_ != RootOrder::one_by_one && next_ == first_held_;
  const std::size_t end = next_ + (all_held ? std::max<std::size_t>(held_count_, 1) : 1);
  for (; next_ < end; ++next_) marker_.mark(worker, roots_[next_]);
  return true;
}

}  // namespace gcsim
