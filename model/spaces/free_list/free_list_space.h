#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

#include "model/base/units.h"
#include "model/config/flags.h"
#include "model/spaces/free_list/free_lists.h"

namespace gcsim {

// What an object takes in the CMS generation.
constexpr Words block_size_for(Words object_size) { return std::max(object_size, kMinChunkSize); }

// Which words of the CMS generation are free, and which a request gets. It knows nothing of objects. Chunks are split
// here, but merged only by a sweep, so a request can fail with much space free. Models CompactibleFreeListSpace.
class FreeListSpace {
 public:
  FreeListSpace(const Flags& flags, Words capacity);

  [[nodiscard]] Words capacity() const { return capacity_; }
  [[nodiscard]] Words free() const { return lists_.total() + linear_block_.size; }
  [[nodiscard]] Words used() const { return capacity_ - free(); }
  [[nodiscard]] Chunk linear_block() const { return linear_block_; }
  [[nodiscard]] FreeLists& lists() { return lists_; }
  [[nodiscard]] const FreeLists& lists() const { return lists_; }

  // Exactly `size` words, for the program or for a collector that has no promotion buffer.
  std::optional<Words> allocate(Words size);
  // Exactly `size` words of a dictionary chunk.
  std::optional<Words> allocate_from_dictionary(Words size);
  // `size` words of a dictionary chunk, or up to two more, for the collector's own use.
  std::optional<Chunk> allocate_scratch(Words size);

  // Fills an empty promotion buffer with up to `wanted` blocks of an indexed size, the first to be used last.
  void claim_blocks(Words size, std::uint64_t wanted, std::vector<Words>& blocks);
  // Takes back what such a buffer did not use.
  void return_blocks(Words size, std::vector<Words>& blocks);

  // Small requests fall back on the linear block, which is set aside around each collection if there is none.
  void ensure_linear_block();
  void grow(Words extra);
  // All below `top` is now used, and all from there to `capacity` free.
  void reset_after_compaction(Words top, Words capacity);

 private:
  Words keep_low_part(Chunk chunk, Words size);
  std::optional<Words> split_spare_chunk(Words size);
  std::optional<Words> replenish(Words size);
  std::optional<Words> cut_from_linear_block(Words size);
  std::optional<Words> allocate_from_linear_block(Words size);
  std::optional<Words> split_any_larger_chunk(Words size);
  bool claim_from_indexed_lists(Words size, std::uint64_t wanted, std::vector<Words>& blocks);
  void claim_from_dictionary(Words size, std::uint64_t wanted, std::vector<Words>& blocks);

  FreeLists lists_;
  Words capacity_;
  Chunk linear_block_;
  unsigned replenish_count_;
};

}  // namespace gcsim
