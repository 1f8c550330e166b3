#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <vector>

#include <absl/container/flat_hash_map.h>

#include "model/base/ids.h"

namespace gcsim {

// An object's place in the order of allocation, from 0.
using AllocationNumber = std::uint64_t;
inline constexpr AllocationNumber kNoAllocation = ~AllocationNumber{0};

// From the program's ids to allocation numbers. Ids nearly always count upwards, so a run of consecutive ones is one
// entry, and adding to the latest run needs no call at all: it stands open, as far as objects have been allocated.
class IdMap {
 public:
  // `allocation` objects came before this one. Returns whether the next id would continue its run.
  bool add(ObjectId id, AllocationNumber allocation);

  // kNoAllocation if the id is unknown.
  [[nodiscard]] AllocationNumber find(ObjectId id, AllocationNumber allocated) const {
    const AllocationNumber allocation = runs_.empty() ? kNoAllocation : runs_.back().allocation_of(id, allocated);
    return allocation != kNoAllocation ? allocation : search(id, allocated);
  }

  // Forgets reclaimed objects, once enough may have gathered. `any_left` tells of the allocations in [first, end).
  void tidy(const std::function<bool(AllocationNumber first, AllocationNumber end)>& any_left);

 private:
  static constexpr std::uint64_t kOpen = ~std::uint64_t{0};

  struct Run {
    std::uint64_t first_id;
    AllocationNumber first_allocation;
    std::uint64_t length;

    [[nodiscard]] AllocationNumber allocation_of(ObjectId id, AllocationNumber allocated) const {
      const std::uint64_t offset = static_cast<std::uint64_t>(id) - first_id;
      return offset < std::min(length, allocated - first_allocation) ? first_allocation + offset : kNoAllocation;
    }
  };

  [[nodiscard]] AllocationNumber search(ObjectId id, AllocationNumber allocated) const;

  std::vector<Run> runs_;  // Ascending.
  absl::flat_hash_map<ObjectId, AllocationNumber>
      out_of_order_;  // Ids below one that came before them. Its order is never used.
  std::size_t tidy_size_ = 0;
};

}  // namespace gcsim
