#include "sim/workloads/timing_wheel.h"

namespace gcsim {

void TimingWheel::take_due(std::uint64_t tick, std::vector<ObjectId>& due) {
  // A bucket keeps its memory for the next turn only while that is little, or each would grow to the whole live set.
  constexpr std::size_t kKeptCapacity = 4096;
  while (occupied_levels_ != 0) {
    const auto depth = static_cast<unsigned>(std::countr_zero(occupied_levels_));
    Level& level = levels_[depth];
    const auto digit = static_cast<std::uint64_t>(std::countr_zero(level.occupied));
    const unsigned shift = depth * kDigitBits;
    const std::uint64_t start = ((now_ >> shift) / kBuckets * kBuckets + digit) << shift;
    if (start > tick) return;

    now_ = start;
    level.occupied &= level.occupied - 1;
    if (level.occupied == 0) occupied_levels_ &= occupied_levels_ - 1;
    std::vector<Entry>& bucket = level.buckets[digit];
    for (const Entry& entry : bucket) {
      if (depth == 0) {
        due.push_back(entry.object);
      } else {
        add(entry.object, entry.tick);
      }
    }
    bucket.clear();
    if (bucket.capacity() > kKeptCapacity) bucket.shrink_to_fit();
  }
}

}  // namespace gcsim
