#include "model/objects/allocation_index.h"

#include <algorithm>
#include <bit>

namespace gcsim {
namespace {

constexpr std::size_t kEntriesPerBucket = 4;

}  // namespace

void AllocationIndex::keep_only(const Bitmap<Oop>& kept) {
  std::size_t count = 0;
  for (std::size_t i = 0; i < oops_.size(); ++i) {
    const Oop oop = oops_[i];
    allocations_[count] = allocations_[i];
    oops_[count] = oop;
    count += kept.test(oop) ? 1 : 0;
  }
  allocations_.truncate(count);
  oops_.truncate(count);
  bucket_starts_.clear();
}

Oop AllocationIndex::find(AllocationNumber allocation) {
  const std::size_t position = position_of(allocation);
  return position < allocations_.size() && allocations_[position] == allocation ? oops_[position] : Oop::null;
}

bool AllocationIndex::has_any(AllocationNumber first, AllocationNumber end) {
  const std::size_t position = position_of(first);
  return position < allocations_.size() && allocations_[position] < end;
}

std::size_t AllocationIndex::position_of(AllocationNumber allocation) {
  if (allocations_.empty() || allocation > allocations_.back()) return allocations_.size();
  if (bucket_starts_.empty() || (allocations_.back() >> shift_) > allocations_.size()) {
    shift_ = static_cast<unsigned>(std::bit_width(allocations_.back() * kEntriesPerBucket / allocations_.size()));
    bucket_starts_.clear();
  }
  const std::size_t bucket = allocation >> shift_;
  if (bucket >= bucket_starts_.size()) index_up_to(bucket);

  // Where all objects survived, the answer is as far on as the allocation is. It can never be further.
  const std::size_t first = bucket_starts_[bucket];
  if (allocations_[first] >= allocation) return first;
  std::size_t last = std::min(first + (allocation - allocations_[first]), allocations_.size() - 1);
  if (bucket + 1 < bucket_starts_.size()) last = std::min<std::size_t>(last, bucket_starts_[bucket + 1]);
  if (allocations_[last] == allocation) return last;
  return static_cast<std::size_t>(std::lower_bound(&allocations_[first], &allocations_[last], allocation) -
                                  allocations_.begin());
}

void AllocationIndex::index_up_to(std::size_t bucket) {
  std::uint32_t position = bucket_starts_.empty() ? 0 : bucket_starts_.back();
  while (bucket_starts_.size() <= bucket) {
    while ((allocations_[position] >> shift_) < bucket_starts_.size()) ++position;
    bucket_starts_.push_back(position);
  }
}

}  // namespace gcsim
