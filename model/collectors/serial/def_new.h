#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "model/collectors/generational/old_generation.h"
#include "model/references/reference_processor.h"
#include "model/tracing/evacuation.h"

namespace gcsim {

// One young collection on one thread, breadth first and without buffers. Models DefNewGeneration::collect.
class DefNewScavenge : public Evacuation {
 public:
  DefNewScavenge(Runtime& jvm, CollectionRecord& collection, OldGeneration& old, ReferenceProcessor& references,
                 unsigned tenuring_threshold);

  void run();

  void keep_alive(Worker& worker, Ref holder, std::uint32_t index) override;
  // Scans all copies, and all that they lead to.
  bool step(Worker& worker) override;

 protected:
  // For a subclass that has scanned its own copies.
  void skip_copies_so_far() { next_promoted_ = heap.old_objects.size(); }

 private:
  static constexpr std::size_t kBatchSize = 48;

  struct Found {
    Ref* pointer;
    Ref holder;
    std::uint32_t index;
  };

  void scan_dirty_cards(Worker& worker, CardRun cards);
  // Scans `copies` from `next` on, until it has caught up with those that scanning adds.
  template <class List>
  void scan_copies(Worker& worker, const List& copies, std::size_t& next);
  void scan(Worker& worker, Ref ref, PointerRange range);
  void visit_batch(Worker& worker);
  void scan_reference(Worker& worker, Ref ref, PointerRange range);
  // Returns whether the pointer names a young object afterwards.
  bool visit(Worker& worker, Ref& pointer);
  bool evacuate(Worker& worker, Ref ref);
  void handle_promotion_failure(Worker& worker, Ref ref);

  OldGeneration& old_;
  ReferenceProcessor& references_;
  unsigned tenuring_threshold_;
  // Pointers to young objects wait here, in their order, so that the host can fetch many targets at once.
  std::array<Found, kBatchSize> batch_{};
  std::size_t batched_ = 0;
  std::vector<Ref> survivors_;
  std::size_t next_survivor_ = 0;
  std::size_t next_promoted_;
  std::vector<Ref> unscanned_failures_;
  bool scanning_failures_ = false;
};

}  // namespace gcsim
