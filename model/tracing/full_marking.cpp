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
  RootMarking(Runtime& runtime, Marker& marker, RootOrder order) : marker_(marker), roots_(runtime.objects.roots()) {
    const Oop finalizers = runtime.objects.settle(runtime.references.newest_finalizer);
    const Oop pending = runtime.references.newest_pending;
    const bool pending_first = runtime.jdk().marking.pending_list_first;
    std::vector<Oop> before{pending_first ? pending : finalizers, pending_first ? finalizers : pending};
    std::vector<Oop> below;
    switch (order) {
      case RootOrder::one_by_one:
        if (pending_first) marker.follow_finalizer_class();
        break;
      case RootOrder::lists_first: break;
      case RootOrder::roots_first: before = {}, below = {finalizers, pending}; break;
      case RootOrder::all_together:
        before = {};
        roots_.insert(roots_.begin(), pending);
        roots_.push_back(finalizers);
        break;
      case RootOrder::pending_first: before = {pending}, below = {finalizers}; break;
      case RootOrder::finalizers_first:
        before = {finalizers};
        roots_.insert(roots_.begin(), pending);
        break;
    }
    first_together_ = order == RootOrder::one_by_one ? before.size() + roots_.size() : before.size();
    first_below_ = before.size() + roots_.size();
    roots_.insert(roots_.begin(), before.begin(), before.end());
    roots_.insert(roots_.end(), below.begin(), below.end());
  }

  bool operator()(Worker& worker) {
    const bool roots_are_next = worker.queue.empty() && next_ >= first_below_ && next_ < roots_.size();
    return (!roots_are_next && marker_.step(worker)) || mark_next_roots(worker);
  }

 private:
  [[gnu::noinline]] bool mark_next_roots(Worker& worker) {
    if (next_ == roots_.size()) return false;
    const std::size_t end = next_ == first_together_ ? std::max(first_below_, next_ + 1) : next_ + 1;
    for (; next_ < end; ++next_) marker_.mark(worker, roots_[next_]);
    return true;
  }

  Marker& marker_;
  // Those that are each followed to their end, those that are marked together, and those that wait below them.
  std::vector<Oop> roots_;
  std::size_t first_together_ = 0;
  std::size_t first_below_ = 0;
  std::size_t next_ = 0;
};

}  // namespace

MarkedHeap mark_heap(Runtime& runtime, ReferenceProcessor& references, Executor& executor, const FullMarking& how,
                     CollectionRecord& record) {
  const TraceTime timer = runtime.time({GcPhase::marking});
  runtime.clock.run_collector(runtime.costs().full_pause + runtime.costs().full_class * runtime.classes);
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
    heap.before_references = heap.marks.bits;
  });
  record.marked = marker.traced();
  heap.has_soft_references = marker.met_soft_reference();
  return heap;
}

void record_compaction(const Runtime& runtime, const MarkedHeap& marked, CollectionRecord& record) {
  record.compacted = true;
  record.softly_reachable = marked.has_soft_references ? bytes_held_only_by(ReferenceKind::soft, runtime) : Bytes{};
  // Those that this collection has enqueued count too, unless they will be gone before the program goes on.
  const bool can_wait = runtime.config.finalizer_time > Duration{} && runtime.references.newest_finalizer != Oop::null;
  record.awaiting_finalization = can_wait ? bytes_held_only_by(ReferenceKind::final, runtime) : Bytes{};
}

}  // namespace gcsim
