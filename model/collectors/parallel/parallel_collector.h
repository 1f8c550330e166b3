#pragma once

#include <optional>

#include "model/collectors/collector.h"
#include "model/collectors/parallel/parallel_pauses.h"

namespace gcsim {

// Parallel Scavenge over Parallel Old, or over the serial mark-compact: where an object goes that has missed its TLAB,
// and which collections that takes. Models ParallelScavengeHeap.
class ParallelCollector final : public Collector {
 public:
  static const CollectorDescriptor kDescriptor;

  explicit ParallelCollector(Runtime& runtime);

  [[nodiscard]] Heap& heap() override { return heap_; }
  std::optional<Space> make_room_for_archive(Words size) override { return heap_.make_room_for_archive(old_, size); }
  std::optional<Address> allocate(Words size) override;
  Oop on_allocated(Oop object) override { return heap_.pretenure_if_old(object); }
  void collect_on_request(GcCause cause, const Reason& reason) override;
  void finish(RunRecord& run) override { run.overhead_limit_exceeded = gave_up_; }

 private:
  [[nodiscard]] bool belongs_in_eden(Words size) const { return size < to_words(heap_.eden.capacity()) / 2; }
  std::optional<Address> try_old(Words size);
  bool should_try_old_first(Words size);
  std::optional<Address> collect_and_allocate(Words size);
  std::optional<Address> collect_once_and_allocate(Words size);
  std::optional<Address> allocate_in_last_ditch(Words size);
  std::optional<Address> try_eden_then_old(Words size);
  void scavenge_and_collect_fully(GcCause cause, const Reason& reason);

  Runtime& runtime_;
  GenerationalHeap heap_;
  PSOldGen old_;
  AdaptiveResizer resizer_;
  ParallelPauses pauses_;
  bool gave_up_ = false;
  // After a full collection that left no room in eden, so many objects go straight to the old generation instead of
  // each causing another. HotSpot calls that a death march.
  std::optional<unsigned> direct_allocations_left_;
};

}  // namespace gcsim
