#include "model/spaces/free_list/free_list_space.h"

#include <utility>

namespace gcsim {
namespace {

constexpr Words kLinearBlockSize{16384};
constexpr Words kLinearAllocationLimit{16};

constexpr bool can_split(Words chunk_size, Words size) { return chunk_size >= size + kMinChunkSize; }

// Highest first, so that a buffer that is used from its back hands them out in address order.
void cut_into_blocks(Words start, Words size, std::uint64_t count, std::vector<Words>& blocks) {
  while (count > 0) blocks.push_back(start + size * --count);
}

}  // namespace

FreeListSpace::FreeListSpace(const Flags& flags, Words capacity)
    : lists_(flags), capacity_(capacity), replenish_count_(std::max(flags.cms_indexed_free_list_replenish, 1U)) {
  lists_.add({{}, capacity});
}

std::optional<Words> FreeListSpace::allocate(Words size) {
  if (size >= kDictionarySize) {
    const std::optional<Words> start = allocate_from_dictionary(size);
    return start ? start : cut_from_linear_block(size);
  }
  if (lists_.count(size) > 0) return lists_.take_indexed(size).start;
  std::optional<Words> start = replenish(size);
  if (!start && size < kLinearAllocationLimit) start = allocate_from_linear_block(size);
  return start ? start : split_any_larger_chunk(size);
}

std::optional<Words> FreeListSpace::allocate_from_dictionary(Words size) {
  std::optional<Chunk> chunk = lists_.take_from_dictionary(size);
  if (chunk && chunk->size == size) return chunk->start;
  if (chunk && !can_split(chunk->size, size)) {
    lists_.add(*chunk);
    chunk = lists_.take_from_dictionary(size + kMinChunkSize);
  }
  if (!chunk) return std::nullopt;
  return keep_low_part(*chunk, size);
}

std::optional<Chunk> FreeListSpace::allocate_scratch(Words size) {
  const std::optional<Chunk> chunk = lists_.take_from_dictionary(size);
  if (!chunk || !can_split(chunk->size, size)) return chunk;
  return Chunk{keep_low_part(*chunk, size), size};
}

Words FreeListSpace::keep_low_part(Chunk chunk, Words size) {
  lists_.add({chunk.start + size, chunk.size - size});
  lists_.note_death(chunk.size);
  lists_.note_birth(chunk.size - size);
  lists_.note_birth(size);
  return chunk.start;
}

std::optional<Words> FreeListSpace::split_spare_chunk(Words size) {
  const std::optional<Chunk> spare = lists_.take_spare_above(size + kMinChunkSize);
  if (!spare) return std::nullopt;
  return keep_low_part(*spare, size);
}

// Where one chunk of a size is wanted, more soon will be: unless a larger one is to spare, several are cut at once.
std::optional<Words> FreeListSpace::replenish(Words size) {
  if (size >= kDictionarySize) return allocate_from_dictionary(size);
  if (const std::optional<Words> start = split_spare_chunk(size)) return start;
  if (replenish_count_ == 1) return std::nullopt;

  const Words batch_size = size * replenish_count_;
  const std::optional<Words> batch = batch_size < kDictionarySize && lists_.has_spare(batch_size)
                                         ? lists_.take_indexed(batch_size).start
                                         : replenish(batch_size);
  if (!batch) return std::nullopt;
  lists_.note_death(batch_size);
  const Words last = *batch + batch_size - size;
  for (Words start = *batch; start <= last; start += size) {
    if (start != last) lists_.add({start, size});
    lists_.note_birth(size);
  }
  return last;
}

std::optional<Words> FreeListSpace::cut_from_linear_block(Words size) {
  if (!can_split(linear_block_.size, size)) return std::nullopt;
  lists_.note_birth(size);
  return std::exchange(linear_block_, {linear_block_.start + size, linear_block_.size - size}).start;
}

std::optional<Words> FreeListSpace::allocate_from_linear_block(Words size) {
  if (linear_block_.size == Words{}) return std::nullopt;
  if (const std::optional<Words> start = cut_from_linear_block(size)) return start;

  const Chunk rest = std::exchange(linear_block_, {});
  if (rest.size != size) lists_.add(rest);
  lists_.note_birth(rest.size);
  ensure_linear_block();
  return rest.size == size ? rest.start : cut_from_linear_block(size);
}

std::optional<Words> FreeListSpace::split_any_larger_chunk(Words size) {
  for (Words larger = size + kMinChunkSize; larger < kDictionarySize; ++larger.count) {
    if (lists_.count(larger) > 0) return keep_low_part(lists_.take_indexed(larger), size);
  }
  const std::optional<Chunk> chunk = lists_.take_from_dictionary(size + kMinChunkSize);
  if (!chunk) return std::nullopt;
  return keep_low_part(*chunk, size);
}

void FreeListSpace::claim_blocks(Words size, std::uint64_t wanted, std::vector<Words>& blocks) {
  if (!claim_from_indexed_lists(size, wanted, blocks)) claim_from_dictionary(size, wanted, blocks);
  lists_.note_demand(size, std::ssize(blocks));
}

// Only multiples of the size will do, which is how promotion can fail beside lists full of larger chunks.
bool FreeListSpace::claim_from_indexed_lists(Words size, std::uint64_t wanted, std::vector<Words>& blocks) {
  for (std::uint64_t multiple = 1; size * multiple < kDictionarySize; ++multiple) {
    const Words chunk_size = size * multiple;
    const std::int64_t chunks =
        std::min(lists_.count(chunk_size), std::max<std::int64_t>(static_cast<std::int64_t>(wanted / multiple), 1));
    if (chunks == 0) continue;
    for (std::int64_t i = 0; i < chunks; ++i) {
      cut_into_blocks(lists_.take_indexed(chunk_size).start, size, multiple, blocks);
    }
    // Whole chunks are used in their list's order; of those that were cut, the last comes first.
    if (multiple == 1) {
      std::ranges::reverse(blocks);
    } else {
      lists_.note_demand(chunk_size, -chunks);
    }
    return true;
  }
  return false;
}

void FreeListSpace::claim_from_dictionary(Words size, std::uint64_t wanted, std::vector<Words>& blocks) {
  std::uint64_t count = std::min(wanted, lists_.largest_size_in_dictionary() / size);
  if (count == 0) return;
  const Chunk chunk = *lists_.take_from_dictionary(size * count);
  if (chunk.size != size * count && !can_split(chunk.size, size * count)) --count;
  if (count == 0) {
    lists_.add(chunk);
    return;
  }

  lists_.note_death(chunk.size);
  if (const Chunk rest{chunk.start + size * count, chunk.size - size * count}; rest.size != Words{}) {
    lists_.add(rest, rest.size < kDictionarySize ? FreeLists::End::front : FreeLists::End::back);
    lists_.note_birth(rest.size);
  }
  cut_into_blocks(chunk.start, size, count, blocks);
}

void FreeListSpace::return_blocks(Words size, std::vector<Words>& blocks) {
  for (const Words start : blocks) lists_.add({start, size}, FreeLists::End::front);
  blocks.clear();
}

void FreeListSpace::ensure_linear_block() {
  if (linear_block_.size == Words{}) linear_block_ = allocate_scratch(kLinearBlockSize).value_or(Chunk{});
}

void FreeListSpace::grow(Words extra) {
  if (extra == Words{}) return;
  Chunk added{capacity_, extra};
  capacity_ += extra;
  // Only the largest chunk is tried, though another may be the one that ends here.
  if (const auto largest = lists_.largest_in_dictionary(); largest && largest->chunk.end() == added.start) {
    lists_.note_death(largest->chunk.size);
    lists_.remove(*largest);
    added = {largest->chunk.start, largest->chunk.size + extra};
  }
  lists_.add(added);
  lists_.note_birth(added.size);
}

void FreeListSpace::reset_after_compaction(Words top, Words capacity) {
  capacity_ = capacity;
  lists_.clear();
  linear_block_ = {};
  if (can_split(capacity, top)) {
    lists_.add({top, capacity - top});
    lists_.note_birth(capacity - top);
  }
  ensure_linear_block();
}

}  // namespace gcsim
