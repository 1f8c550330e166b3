#include "model/collectors/cms/cms_collector.h"

#include "model/collectors/serial/make_young_generation.h"
#include "model/references/reference_lists.h"

namespace gcsim {

CmsCollector::CmsCollector(Runtime& runtime)
    : runtime_(runtime),
      heap_(runtime, [this] { return old_.usage(); }),
      old_(runtime, heap_),
      young_(make_young_generation(runtime, heap_, old_, old_)),
      pauses_(runtime, heap_, *young_, old_, this),
      thread_(runtime, old_, pauses_) {
  share_workers();
}

Oop CmsCollector::on_allocated(Oop object) {
  const Oop placed = heap_.pretenure_if_old(object);
  if (!heap_.is_young(placed)) old_.marking().mark_pretenured(placed);
  return placed;
}

// Under ExplicitGCInvokesConcurrent the caller waits for a young collection and for a whole cycle's sweep. A trace has
// one order of events, so the other mutators wait with it.
void CmsCollector::collect_on_request(GcCause cause, const Reason& reason) {
  if (cause == GcCause::metadata_threshold) return thread_.request_cycle(reason);
  const bool full = cause != GcCause::system_gc || !runtime_.flags().explicit_gc_invokes_concurrent;
  pauses_.collect({.cause = cause, .reason = reason, .full = full});
  if (full) return;
  thread_.request_cycle(reason);
  while (thread_.owes_cycle()) {
    handle_pending_references(runtime_);
    runtime_.clock.wait_until(next_due());
    run_due();
  }
}

void CmsCollector::on_pause_begin(const PauseRequest& request) {
  thread_.on_pause_begin();
  old_.prepare_for_collection();
  if (!request.full) thread_.pace().record_young_begin(runtime_.clock);
}

void CmsCollector::on_scavenge_end(std::span<const Oop> promoted) {
  share_workers();
  old_.marking().mark_promoted(promoted);
  thread_.count_young_collection();
}

}  // namespace gcsim
