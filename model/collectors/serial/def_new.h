#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "model/collectors/evacuation.h"
#include "model/collectors/old_generation.h"
#include "model/references/reference_processor.h"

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

 private:
  void scan_dirty_cards(Worker& worker, CardRun cards);
  void scan(Worker& worker, Ref ref);
  void scan(Worker& worker, Ref ref, PointerRange range);
  void scan_reference(Worker& worker, Ref ref, PointerRange range);
  // Returns whether the pointer names a young object afterwards.
  bool visit(Worker& worker, Ref& pointer);
  void evacuate(Worker& worker, Ref ref);
  void handle_promotion_failure(Worker& worker, Ref ref);

  OldGeneration& old_;
  ReferenceProcessor& references_;
  unsigned tenuring_threshold_;
  std::vector<Ref> survivors_;
  std::size_t next_survivor_ = 0;
  std::size_t next_promoted_;
  std::vector<Ref> unscanned_failures_;
  bool scanning_failures_ = false;
};

}  // namespace gcsim
