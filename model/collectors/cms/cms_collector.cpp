#include "model/collectors/cms/cms_collector.h"

#include <algorithm>
#include <cstddef>
#include <span>

#include "model/collectors/cms/rules.h"

namespace gcsim {

CmsCollector::CmsCollector(const JvmConfig& config)
    : GenerationalCollector(config), old_(config), thread_(config.flags) {
  if (config.flags.use_par_new_gc) {
    par_new_.emplace(config);
    young_references = ParNew::make_reference_processor(config.flags);
  }
  old_.set_workers(par_new_ ? par_new_->workers() : config.flags.parallel_gc_threads);
}

// Under ExplicitGCInvokesConcurrent the caller waits for a young collection and for a whole cycle's sweep. A trace has
// one order of events, so the program's other threads wait with it.
void CmsCollector::system_gc(Runtime& runtime) {
  if (!runtime.flags().explicit_gc_invokes_concurrent) return GenerationalCollector::system_gc(runtime);
  pause(runtime, {.cause = GcCause::system_gc, .reason = {rule::kSystemGc}});
  thread_.request_cycle();
  while (thread_.owes_cycle()) {
    runtime.references.handle_pending(runtime.heap);
    runtime.clock.wait(std::max(next_due() - runtime.clock.now(), Duration{}));
    run_due(runtime);
  }
}

Words CmsCollector::scavenge(Runtime& runtime, CollectionRecord& record) {
  Heap& heap = runtime.heap;
  const std::size_t old_count = heap.old_objects.size();
  CycleMarking::hand_over_cards(heap, old_.usage().capacity);
  const Words failure = par_new_ ? par_new_->scavenge(runtime, record, old_, old_, young_references, tenuring_threshold)
                                 : GenerationalCollector::scavenge(runtime, record);
  if (par_new_) old_.set_workers(par_new_->workers());
  CycleMarking::admit_promoted(heap, std::span<const Ref>(heap.old_objects).subspan(old_count));
  thread_.count_young_collection();
  return failure;
}

void CmsCollector::on_pause_begin(Runtime& runtime, const PauseRequest& request) {
  thread_.on_pause_begin(runtime.clock);
  old_.prepare_for_collection(runtime);
  if (!request.full) thread_.stats().record_young_begin(runtime.clock);
}

std::optional<Reason> CmsCollector::young_would_fail(const Heap& heap) {
  if (young_failed) return Reason{rule::kYoungCollectionFailed, {old_.usage().available().count}};
  return young_collection_is_unsafe(heap);
}

}  // namespace gcsim
