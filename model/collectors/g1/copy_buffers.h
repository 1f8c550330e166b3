#pragma once

// Where a pause copies objects to: the survivor and old regions, and each worker's PLABs in them.

#include <cstdint>
#include <optional>

#include "model/collectors/g1/g1_heap.h"
#include "model/spaces/plab.h"
#include "model/stats/averages.h"
#include "model/time/worker.h"

namespace gcsim {

// The size of one destination's PLABs, from pause to pause. Models G1EvacStats.
class PlabSizing {
 public:
  PlabSizing(const JvmSetup& jvm, Words first_size);

  [[nodiscard]] Words size_for(unsigned workers) const;
  [[nodiscard]] Words within_limits(Words size) const { return std::clamp(size, std::min(least_, most_), most_); }
  [[nodiscard]] Words reserve() const { return reserve_; }
  // `used` is what objects took of the buffers, less what was wasted at the ends of regions.
  void adjust(Words used);

 private:
  const Flags& flags_;
  Words reserve_;
  Words least_;
  Words most_;
  Words first_size_;
  Words of_all_workers_;
  AdaptiveWeightedAverage average_;
};

// The survivor regions or the old ones, for the length of a pause. Models G1GCAllocRegion and G1PLABAllocator.
class CopyDestination {
 public:
  struct Lab {
    Plab buffer;
    Words size;
    std::uint64_t refills_at_this_size;
  };
  struct Refill {
    std::optional<Address> address;
    bool found_no_buffer = false;
  };

  CopyDestination(G1Heap& heap, RegionKind kind, PlabSizing& sizing, std::uint64_t most_regions);

  [[nodiscard]] Lab new_lab(unsigned workers) const;
  // For an object that does not fit the lab: in a new buffer, or else beside it.
  Refill allocate_slowly(Worker& worker, Lab& lab, Words size);
  void retire(Lab& lab);
  // Once all labs are retired. It resizes them for the next pause.
  void finish();

  [[nodiscard]] Bytes handed_out() const { return to_bytes(handed_out_); }
  [[nodiscard]] Bytes in_buffers() const { return to_bytes(in_buffers_); }
  [[nodiscard]] Bytes growth() const { return to_bytes(handed_out_ + filled_); }
  [[nodiscard]] Picoseconds paging() const { return paging_; }  // Of all the workers.

 private:
  std::optional<Space> allocate(Worker& worker, Words least, Words most);
  bool take_region();
  [[nodiscard]] std::uint64_t tolerated_refills() const;

  G1Heap& heap_;
  RegionKind kind_;
  PlabSizing& sizing_;
  std::uint64_t regions_left_;
  G1Region* region_ = nullptr;
  Words handed_out_;
  Words in_buffers_;
  Words used_of_buffers_;
  Words end_waste_;
  Words filled_;
  Picoseconds paging_;
};

}  // namespace gcsim
