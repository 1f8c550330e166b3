#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "model/collectors/cms/cms_heap.h"
#include "model/references/reference_processor.h"
#include "model/runtime/runtime.h"
#include "model/time/executor.h"
#include "model/time/time_slice.h"
#include "model/tracing/marker.h"

namespace gcsim {

// Marks the old generation while the mutators change it. All young objects, dead or alive, are roots. Each old object
// that is written to or promoted meanwhile is scanned again, and what is marked stays marked though it dies.
class CycleMarking {
 public:
  CycleMarking(Runtime& runtime, CmsHeap& heap);

  [[nodiscard]] Marks& marks() { return marks_; }

  [[nodiscard]] ReferenceProcessor& references() { return references_; }
  // A cycle does not set its soft policy up until the remark. Till then it uses the kind that was chosen last, with the
  // heap's figures as the last collection found them: all of HotSpot's processors share one LRU policy.
  void set_soft_policy(SoftReferences soft);
  void refresh_soft_policy() { references_.setup_policy(soft_); }

  // In a pause: marks what the roots point at, and starts to watch for changes.
  void mark_initially(Executor& executor);
  // Marks on from the objects that are marked but not yet scanned, for one time slice. Nothing once there are none.
  std::optional<TimeSlice> mark_on();
  // The same in a pause. With one thread, a real JVM repeats which references that discovers.
  std::optional<TimeSlice> mark_on_in_pause();

  // Starts a pass over what has changed since the last. Returns on how many cards that lies.
  std::size_t begin_preclean_pass(bool references, bool survivors);
  // Nothing once the pass is over.
  std::optional<TimeSlice> preclean_on();

  // In a pause: follows the roots and the last changes to their ends.
  void rescan(Executor& executor);
  // Ends the marking.
  ReferenceRecord process_references(Executor& executor, SoftReferences soft);
  // Ends it unfinished, for a compaction, which inherits the references that are still worth processing.
  void abandon();

  // Before a young collection cleans the cards. While marking goes on, all that it will scan counts as changed.
  void hand_over_cards();
  // What enters the old generation while it is marked is taken to be alive.
  void mark_promoted(std::span<const Oop> promoted);
  void mark_pretenured(Oop object);

 private:
  // Changes that are being worked off.
  struct Pass {
    ModUnionTable::Changes changes;
    Picoseconds cost_per_object;
    std::size_t next = 0;
  };

  Marker make_marker();
  void begin_pass();
  void add_listed_references_on_changed_cards();
  bool rescan_next_change(Marker& marker, Worker& worker);
  bool steal_for(Worker& thief);
  void preclean_references(Marker& marker, Worker& worker);

  Runtime& runtime_;
  CmsHeap& heap_;
  Marks marks_;
  ReferenceProcessor references_;
  SoftReferences soft_ = SoftReferences::by_policy;
  std::vector<Worker> markers_;  // The first is the CMS thread.
  Pass pass_;
  std::optional<std::uint64_t> survivors_scanned_after_;  // A collection's number.
};

}  // namespace gcsim
