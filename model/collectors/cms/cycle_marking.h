#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "model/collectors/cms/mod_union_table.h"
#include "model/references/reference_processor.h"
#include "model/runtime/runtime.h"
#include "model/time/executor.h"
#include "model/time/time_slice.h"
#include "model/tracing/marker.h"

namespace gcsim {

// Marks the old generation while the program changes it. All young objects, dead or alive, are roots. Each old object
// that is written to or promoted meanwhile is scanned again, and what is marked stays marked though it dies.
class CycleMarking {
 public:
  explicit CycleMarking(const Flags& flags);

  [[nodiscard]] ReferenceProcessor& references() { return references_; }
  // A cycle does not set its soft policy up until the remark. Till then it uses the kind that was chosen last, with the
  // heap's figures as the last collection found them: all of HotSpot's processors share one LRU policy.
  void set_soft_policy(const Runtime& runtime, SoftReferences soft);
  void refresh_soft_policy(const Runtime& runtime) { references_.setup_policy(runtime, soft_); }

  // In a pause: marks what the roots point at, and starts to watch for changes.
  void mark_initially(Runtime& runtime, Executor& executor);
  // Follows that. Nothing once there is no more to follow.
  std::optional<Stint> mark_on(Runtime& runtime);
  // Follows it in a pause. With one thread, a real JVM repeats which references that discovers.
  std::optional<Stint> mark_on_in_pause(Runtime& runtime);

  // Starts a pass over what has changed since the last. Returns on how many cards that lies.
  std::size_t begin_preclean_pass(Runtime& runtime, Bytes old_capacity, bool references, bool survivors);
  // Nothing once the pass is over.
  std::optional<Stint> preclean_on(Runtime& runtime);

  // In a pause: follows the roots and the last changes to their ends.
  void rescan(Runtime& runtime, Executor& executor, Bytes old_capacity);
  // Ends the marking.
  ReferenceRecord process_references(Runtime& runtime, Executor& executor, SoftReferences soft);
  // Ends it unfinished, for a compaction, which inherits the references that are still worth processing.
  void abandon(Heap& heap);

  // Before a young collection cleans the cards. While marking goes on, all that it will scan counts as changed.
  static void hand_over_cards(Heap& heap, Bytes old_capacity);
  // What enters the old generation while it is marked is taken to be alive.
  static void admit_promoted(Heap& heap, std::span<const Ref> promoted);
  static void admit_allocated(Heap& heap, Ref object);

 private:
  // Changes that are being worked off.
  struct Pass {
    ModUnionTable::Changes changes;
    Picoseconds cost_per_object;
    std::size_t next = 0;
  };

  Marker make_marker(Runtime& runtime);
  void begin_pass(Runtime& runtime, Bytes old_capacity);
  void add_listed_references_on_changed_cards(const ObjectStore& objects);
  bool rescan_next_change(Runtime& runtime, Marker& marker, Worker& worker);
  bool steal_for(Worker& thief);
  void preclean_references(Runtime& runtime, Marker& marker, Worker& worker);

  ReferenceProcessor references_;
  SoftReferences soft_ = SoftReferences::by_policy;
  std::vector<Worker> markers_;  // The first is the CMS thread.
  Pass pass_;
  std::optional<std::uint64_t> survivors_scanned_after_;  // A collection's number.
};

}  // namespace gcsim
