#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "model/base/bitmap.h"
#include "model/collectors/generational/generational_heap.h"
#include "model/spaces/free_list/coalescer.h"
#include "model/spaces/free_list/free_list_space.h"
#include "model/time/time_slice.h"
#include "model/tracing/marks.h"

namespace gcsim {

// One sweep of the CMS generation, from the bottom up. Space is usable as soon as the sweep has passed it.
class Sweeper {
 public:
  // Takes the unmarked old objects out of the heap at once, and clears the marks; from then on only their blocks wait.
  // Free chunks from `limit` up are left as they are.
  Sweeper(const Flags& flags, GenerationalHeap& heap, Marks& marks, FreeListSpace& space, Address limit,
          SweepIntervals intervals);

  // Nothing once it has reached the limit.
  std::optional<TimeSlice> sweep_on(FreeListSpace& space, const CostTable& costs);
  // Before anyone else uses the space.
  void yield(FreeListSpace& space) { coalescer_.yield(space.lists()); }
  void finish(FreeListSpace& space);

  [[nodiscard]] Bytes live() const { return to_bytes(live_); }
  [[nodiscard]] Bytes swept() const { return to_bytes(swept_); }

 private:
  static constexpr Words kRegionSize{4096};

  // Returns how many blocks it passed.
  std::uint64_t sweep_region(FreeLists& lists, std::size_t region);

  Address limit_;
  Bitmap<> dead_ends_;                 // The first and the last word of each dead block.
  std::vector<std::uint16_t> blocks_;  // How many objects, dead or alive, start in each region.
  Coalescer coalescer_;
  std::size_t next_region_ = 0;
  Address dead_swept_to_;
  Words live_;
  Words swept_;
};

}  // namespace gcsim
