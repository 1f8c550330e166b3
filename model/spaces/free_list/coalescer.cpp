#include "model/spaces/free_list/coalescer.h"

namespace gcsim {

Coalescer::Coalescer(const Flags& flags, FreeLists& lists, Words capacity, SweepIntervals intervals)
    : policy_(flags.fls_coalesce_policy) {
  lists.begin_census(intervals);
  lists.begin_walk();
  const std::optional<FreeLists::Entry> largest = lists.largest_in_dictionary();
  const auto offset = static_cast<double>((largest ? largest->chunk.start : capacity).count);
  always_merge_from_ =
      excess(Words{static_cast<std::uint64_t>(offset * flags.fls_largest_block_coalesce_proximity)}, kMinChunkSize);
}

void Coalescer::advance(FreeLists& lists, Words address) {
  while (const std::optional<FreeLists::Entry> entry = lists.walk_towards(address)) {
    ++free_chunks_met_;
    meet(lists, {entry->chunk, entry->ticket});
  }
}

void Coalescer::free_dead(FreeLists& lists, Chunk dead) {
  advance(lists, dead.end());
  meet(lists, {dead, std::nullopt});
}

void Coalescer::yield(FreeLists& lists) {
  if (run_.chunk.size != Words{} && !run_.ticket) {
    if (run_.merged) lists.note_birth(run_.chunk.size);
    lists.add(run_.chunk);
  }
  run_ = {};
}

bool Coalescer::joins_run(const FreeLists& lists, Chunk next) const {
  if (run_.chunk.size == Words{} || run_.chunk.end() != next.start) return false;
  if (next.start >= always_merge_from_) return true;
  switch (policy_) {  // FLSCoalescePolicy.
    case 0: return false;
    case 1: return lists.is_over_populated(run_.chunk.size) && lists.is_over_populated(next.size);
    case 2: return lists.is_over_populated(run_.chunk.size);
    case 3: return lists.is_over_populated(run_.chunk.size) || lists.is_over_populated(next.size);
    default: return true;
  }
}

void Coalescer::meet(FreeLists& lists, const Run& next) {
  if (!joins_run(lists, next.chunk)) {
    yield(lists);
    run_ = next;
    return;
  }
  for (const Run& part : {run_, next}) {
    if (!part.ticket) continue;
    lists.note_death(part.chunk.size);
    lists.remove({part.chunk, *part.ticket});
  }
  run_ = {.chunk = {run_.chunk.start, run_.chunk.size + next.chunk.size}, .merged = true};
}

}  // namespace gcsim
