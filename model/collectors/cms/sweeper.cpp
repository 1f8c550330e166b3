#include "model/collectors/cms/sweeper.h"

#include <algorithm>

namespace gcsim {

Sweeper::Sweeper(const Flags& flags, GenerationalHeap& heap, Marks& marks, FreeListSpace& space, Address limit,
                 SweepIntervals intervals)
    : limit_(limit),
      blocks_(space.capacity() / kRegionSize + 1),
      coalescer_(flags, space.lists(), space.capacity(), intervals) {
  ObjectStore& objects = heap.objects;
  dead_ends_.cover(limit.count);
  heap.old_objects.keep_if([&](Oop oop) {
    const Chunk block{objects[oop].address(), block_size_for(objects[oop].size())};
    ++blocks_[block.start / kRegionSize];
    if (marks.bits.test(oop)) {
      live_ += block.size;
      return true;
    }
    dead_ends_.set(block.start.count);
    dead_ends_.set(block.end().count - 1);
    objects.release(oop);
    return false;
  });
  marks.bits.clear();
}

std::optional<TimeSlice> Sweeper::sweep_on(FreeListSpace& space, const CostTable& costs) {
  const auto is_done = [this] { return kRegionSize * next_region_ >= limit_; };
  if (is_done()) return std::nullopt;
  Picoseconds time;
  while (time < kTimeSliceLength && !is_done()) time += costs.sweep_block * sweep_region(space.lists(), next_region_++);
  return TimeSlice::of_one_thread(time);
}

std::uint64_t Sweeper::sweep_region(FreeLists& lists, std::size_t region) {
  const std::uint64_t chunks_before = coalescer_.free_chunks_met();
  const Address end = std::min(kRegionSize * (region + 1), limit_);
  for (Address start{dead_ends_.next_set(std::max(dead_swept_to_, kRegionSize * region).count, end.count)}; start < end;
       start = {dead_ends_.next_set(dead_swept_to_.count, end.count)}) {
    dead_swept_to_ = {dead_ends_.next_set(start.count + 1, limit_.count) + 1};
    coalescer_.free_dead(lists, {start, dead_swept_to_ - start});
    swept_ += dead_swept_to_ - start;
  }
  coalescer_.advance(lists, end);
  return blocks_[region] + coalescer_.free_chunks_met() - chunks_before;
}

void Sweeper::finish(FreeListSpace& space) {
  yield(space);
  space.lists().end_walk();
  space.ensure_linear_block();
  space.lists().end_census();
}

}  // namespace gcsim
