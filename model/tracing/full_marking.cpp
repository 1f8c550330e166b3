#include "model/tracing/full_marking.h"

#include <algorithm>
#include <cstddef>
#include <utility>
#include <vector>

#include "model/tracing/marker.h"
#include "model/tracing/verifier.h"

namespace gcsim {
namespace {

// Marks from the roots in the given order, as steps for an `Executor`.
class RootMarking {
 public:
  RootMarking(Runtime& runtime, Marker& marker, RootOrder order)
      : marker_(marker), order_(order), roots_(runtime.objects.roots()), marked_together_(roots_.size()) {
    ReferenceState& state = runtime.references;
    const Oop finalizers = runtime.objects.settle(state.newest_finalizer);
    const Oop pending = state.newest_pending;
    if (order == RootOrder::roots_first) {
      roots_.insert(roots_.end(), {finalizers, pending});
      return;
    }
    const bool pending_first = runtime.jdk().marking.pending_list_first;
    roots_.insert(roots_.begin(), {pending, finalizers});
    if (!pending_first) std::swap(roots_[0], roots_[1]);
    if (order == RootOrder::finalizers_first) ++marked_together_;
    first_marked_together_ = roots_.size() - marked_together_;
    if (order == RootOrder::one_by_one && pending_first) marker.follow_finalizer_class();
  }

  bool operator()(Worker& worker) {
    const bool roots_are_next = order_ == RootOrder::roots_first && worker.queue.empty() && next_ < roots_.size();
    return (!roots_are_next && marker_.step(worker)) || mark_next_roots(worker);
  }

 private:
  [[gnu::noinline]] bool mark_next_roots(Worker& worker) {
    if (next_ == roots_.size()) return false;
    const bool all_at_once = order_ != RootOrder::one_by_one && next_ == first_marked_together_;
    const std::size_t end = next_ + (all_at_once ? std::max<std::size_t>(marked_together_, 1) : 1);
    for (; next_ < end; ++next_) marker_.mark(worker, roots_[next_]);
    return true;
  }

  Marker& marker_;
  RootOrder order_;
  std::vector<Oop> roots_;       // The program's, and the heads of the two lists.
  std::size_t marked_together_;  // The program's roots, and any list that is marked with them.
  std::size_t first_marked_together_ = 0;
  std::size_t next_ = 0;
};

}  // namespace

MarkedHeap mark_heap(Runtime& runtime, ReferenceProcessor& references, Executor& executor, const FullMarking& how,
                     CollectionRecord& record) {
  const TraceTime timer = runtime.time({GcPhase::marking});
  runtime.clock.run_collector(runtime.costs().full_pause);
  runtime.objects.begin_collection();
  MarkedHeap heap{{runtime.objects, Span::heap}};
  Marker marker(runtime, references, heap.marks,
                {how.cost_per_object, runtime.costs().mark_byte, runtime.jdk().marking.array_stride, how.order.arrays,
                 how.order.links_before_referent});
  std::vector<Oop> inherited = references.listed();
  record.references = references.discover_and_process(how.soft, marker, executor, [&] {
    executor.run("mark", RootMarking(runtime, marker, how.order.roots));
    // What a concurrent cycle has left on the lists will be processed, so it must survive.
    executor.run_alone([&](Worker& worker) {
      for (Oop& reference : std::exchange(inherited, {})) marker.mark(worker, reference);
      return marker.step(worker);
    });
  });
  record.marked = marker.traced();
  heap.has_soft_references = marker.met_soft_reference();
  return heap;
}

void record_compaction(const Runtime& runtime, const MarkedHeap& marked, CollectionRecord& record) {
  record.compacted = true;
  record.softly_reachable = marked.has_soft_references ? softly_reachable_bytes(runtime) : Bytes{};
}

}  // namespace gcsim
