#pragma once

#include <cstdint>
#include <optional>

#include "model/base/units.h"
#include "model/config/flags.h"
#include "model/spaces/free_list/free_lists.h"

namespace gcsim {

// The free lists' side of one sweep. It is told of the dead objects in address order, meets the free chunks between
// them, and merges neighbours only where their sizes are not in demand or the largest chunk is near. So adjacent dead
// objects often stay apart. Models SweepClosure.
class Coalescer {
 public:
  Coalescer(const Flags& flags, FreeLists& lists, Words capacity, SweepIntervals intervals);

  // Passes all that starts below `address`.
  void advance(FreeLists& lists, Words address);
  void free_dead(FreeLists& lists, Chunk dead);
  // Lists the run in hand, so that others may use the lists. What follows will not join it.
  void yield(FreeLists& lists);

  [[nodiscard]] std::uint64_t free_chunks_met() const { return free_chunks_met_; }

 private:
  // Adjacent free space that is being merged.
  struct Run {
    Chunk chunk;
    std::optional<ChunkList::Ticket> ticket;  // While it is one free chunk, which is still listed.
    bool merged = false;
  };

  [[nodiscard]] bool joins_run(const FreeLists& lists, Chunk next) const;
  void meet(FreeLists& lists, const Run& next);

  unsigned policy_;
  Words always_merge_from_;
  Run run_;  // Of size 0 if there is none.
  std::uint64_t free_chunks_met_ = 0;
};

}  // namespace gcsim
