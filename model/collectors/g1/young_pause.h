#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "model/collectors/g1/concurrent_cycle.h"
#include "model/collectors/g1/copy_buffers.h"
#include "model/collectors/g1/g1_evacuation.h"
#include "model/collectors/g1/g1_policy.h"

namespace gcsim {

// The steps of a young or mixed pause, and what one leaves for the next. Models G1YoungCollector.
class YoungPauses {
 public:
  YoungPauses(G1Heap& heap, G1Policy& policy, ConcurrentCycle& cycle);

  void collect(GcCause cause, const Reason& reason);
  // HotSpot's full collections share the young pauses' reference processor, and leave their policy in it.
  void inherit_soft_policy(SoftReferences soft) { references_.setup_policy(soft); }
  [[nodiscard]] unsigned tenuring_threshold() const { return tenuring_threshold_; }

 private:
  struct CollectionSet {
    std::vector<G1Region*> eden;       // Oldest first,
    std::vector<G1Region*> survivors;  // and so are these.
    std::vector<G1Region*> old{};
    OldChoice choice{};
  };

  // Returns whether a marking is to follow.
  bool run(CycleStep step, CollectionRecord& record);
  // Returns what the old regions have gained.
  Bytes evacuate(CollectionSet& set, CollectionRecord& record, PauseWork& work);
  // Returns how many survivor regions there may be.
  std::uint64_t plan_survivors();
  CollectionSet choose_regions(RegionalRecord& record);
  void join(const RegionGroup& group, CollectionSet& set);
  std::vector<std::shared_ptr<RememberedSet>> take_sets(const CollectionSet& set);
  void evacuate_optional(G1Evacuation& evacuation, CollectionSet& set, Duration start);
  // Frees the regions that were evacuated, and lists what has arrived or stayed in the others. Returns the size of the
  // young ones that failed, and so have become old.
  Bytes settle_regions(RegionalRecord& record, PauseWork& work);
  void keep_failed_region(G1Region& region, bool starts_cycle);
  std::uint64_t reclaim_humongous();

  G1Heap& heap_;
  Runtime& runtime_;
  G1Policy& policy_;
  ConcurrentCycle& cycle_;
  ReferenceProcessor references_;
  PlabSizing survivor_plabs_;
  PlabSizing old_plabs_;
  FlatArray<Oop> promoted_;
  BytesByAge ages_{};  // Of the last pause.
  Bytes desired_survivor_size_;
  unsigned tenuring_threshold_;
  std::vector<Oop> failed_at_start_;  // What a concurrent start has left in place, and so is marked from.
};

}  // namespace gcsim
