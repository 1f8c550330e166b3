#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "model/collectors/generational/scavenge.h"
#include "model/collectors/parallel/card_stripes.h"
#include "model/collectors/parallel/dirty_parts.h"
#include "model/collectors/parallel/old_gen.h"
#include "model/references/reference_processor.h"
#include "model/spaces/plab.h"

namespace gcsim {

// One young collection on GC workers, depth first. A queue holds pointers whose targets are still to be copied.
// Models PSScavenge and PSPromotionManager.
class PSScavenge final : public Scavenge, private Tracer {
 public:
  PSScavenge(Runtime& jvm, GenerationalHeap& generations, CollectionRecord& collection, PSOldGen& old,
             ReferenceProcessor& references, unsigned tenuring_threshold, unsigned workers);

  void run();
  // Whether some thread found to-space too full for another buffer.
  [[nodiscard]] bool survivors_overflowed() const;

 private:
  [[nodiscard]] bool is_alive(Oop object) const override { return is_live(object); }
  [[nodiscard]] Bytes traced() const override { return live_bytes(); }
  void keep_alive(Worker& worker, Oop holder, std::uint32_t index) override;
  bool step(Worker& worker) override { return drain_one(worker, 0); }

  struct PromotionLab {
    Plab buffer;
    bool exhausted = false;  // The thread has given up on the space for this collection.
  };

  // What each worker has, and the calling thread too.
  struct PromotionManager {
    PromotionLab young;
    PromotionLab old;
    // The task in hand is one of these, if any.
    std::optional<StripeWalk> stripes;
    std::optional<DirtyPartsWalk> dirty_parts;
    bool has_program_roots = false;
  };

  bool step_from_roots(Worker& worker);
  bool claim_task(Worker& worker);
  void scan_next_run(Worker& worker, PromotionManager& manager);
  void scan_next_dirty_part(Worker& worker, PromotionManager& manager);
  void evacuate_root(Worker& worker, Oop& root);

  bool drain_one(Worker& worker, std::size_t floor);
  void visit(Worker& worker, Oop holder, std::uint32_t index);
  // After a pointer of `holder` has been visited.
  void remember_if_old_to_young(Oop holder, std::uint32_t index, Oop target) {
    if (objects.in_collection_set(target) && !objects.in_collection_set(holder)) heap.remember(holder, index);
  }
  void evacuate(Worker& worker, Oop oop);
  Address allocate_young(PromotionLab& lab, Words size);
  Address allocate_old(PromotionLab& lab, Words size);
  std::optional<Address> refill_young(PromotionLab& lab, Words size);
  std::optional<Address> refill_old(PromotionLab& lab, Words size);

  void push_contents(Worker& worker, Oop oop);
  void push_reference_contents(Worker& worker, Oop oop);
  [[nodiscard]] bool offers(Oop referent) const;
  void push_referent(Worker& worker, Oop reference, PointerRange range);
  void push_backwards(Worker& worker, Oop holder, PointerRange range);
  void push_pointers(Worker& worker, Oop holder, PointerRange range);
  void push(Worker& worker, WorkItem item, Oop& pointer);
  void push_array_in_chunks(Worker& worker, Oop oop);
  void push_last_chunk(Worker& worker, Oop oop, std::uint32_t length);
  void push_first_chunk(Worker& worker, Oop oop, std::uint32_t first, std::uint32_t count);

  const ScavengeRules rules_;
  PSOldGen& old_;
  ReferenceProcessor& references_;
  unsigned tenuring_threshold_;
  unsigned workers_;
  Address old_top_;  // At the start.
  Words plab_filler_;
  CardTable taken_cards_;  // Under CardScan::dirty_parts.
  std::uint32_t chunk_;
  std::uint64_t chunking_threshold_;  // Compared with an array's words at first, and then with its length.
  std::size_t drain_floor_;
  std::vector<PromotionManager> managers_;
  unsigned claimed_tasks_ = 0;
  std::size_t next_root_ = 0;
};

}  // namespace gcsim
