#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <queue>
#include <vector>

#include "model/base/units.h"
#include "model/config/flags.h"
#include "model/spaces/free_list/chunk_list.h"
#include "model/stats/averages.h"

namespace gcsim {

// A free chunk must hold its size and two links, so nothing in the CMS generation is smaller.
inline constexpr Words kMinChunkSize{3};
// Each smaller size has an indexed list; the rest are in the dictionary.
inline constexpr Words kDictionarySize{257};

// A stretch of the old generation, counted from its bottom.
struct Chunk {
  Words start;
  Words size;

  [[nodiscard]] constexpr Words end() const { return start + size; }
  friend constexpr bool operator==(Chunk, Chunk) = default;
};

// The times between sweeps, in seconds, from which the demand for each size is forecast.
struct SweepIntervals {
  float last = 0;
  float expected = 0;
};

// The free chunks by size, and a census of each size: how many the program is expected to need before the next sweep.
// Sizes with chunks to spare are the first to be split and merged. Models AdaptiveFreeList, AllocationStats and
// AFLBinaryTreeDictionary.
class FreeLists {
 public:
  enum class End : std::uint8_t { front, back };

  // A chunk, and where it is listed.
  struct Entry {
    Chunk chunk;
    ChunkList::Ticket ticket = 0;
  };

  explicit FreeLists(const Flags& flags);

  [[nodiscard]] Words total() const { return total_; }
  [[nodiscard]] std::int64_t count(Words size) const;
  [[nodiscard]] Words largest_size() const;
  [[nodiscard]] Words largest_size_in_dictionary() const;
  // Of the dictionary's largest chunks, the highest.
  [[nodiscard]] std::optional<Entry> largest_in_dictionary() const;

  void add(Chunk chunk, End end = End::back);
  void remove(const Entry& entry);
  // Drops all chunks. The indexed lists keep their census.
  void clear();

  // The first of an indexed list that is not empty.
  Chunk take_indexed(Words size);
  // From an indexed list with chunks to spare, of a size above `size`, if the hints lead to one.
  std::optional<Chunk> take_spare_above(Words size);
  // From the dictionary: the best fit, unless that size has none to spare and the hints lead to one that has.
  std::optional<Chunk> take_from_dictionary(Words at_least);

  // Splitting or merging made (+1) or unmade (-1) a chunk of this size.
  void note_birth(Words size) { note(size, 1); }
  void note_death(Words size) { note(size, -1); }
  // Cutting blocks for a promotion buffer counts towards the demand for an indexed size, but not towards its surplus.
  void note_demand(Words size, std::int64_t chunks) { indexed_[size.count].net_births += chunks; }

  [[nodiscard]] bool has_spare(Words size) const;
  [[nodiscard]] bool is_over_populated(Words size) const;

  void begin_census(SweepIntervals intervals);
  void end_census();

  // A walk meets the listed chunks in address order, those too that are listed ahead of it on the way.
  void begin_walk();
  // Moves the walk past the next chunk that starts below `limit` or, if there is none, to `limit`.
  std::optional<Entry> walk_towards(Words limit);
  void end_walk();

  template <class Visit>
  void for_each(Visit visit) const {
    for_each_list(*this, [&](Words size, const SizeClass& list) {
      list.chunks.for_each([&](Words start, ChunkList::Ticket ticket) { visit(Entry{{start, size}, ticket}); });
    });
  }

 private:
  struct SizeClass {
    AdaptivePaddedAverage demand_rate;  // Chunks a second.
    std::int64_t net_births = 0;        // Since the last sweep.
    std::int64_t count_after_sweep = 0;
    std::int64_t desired = 0;
    std::int64_t kept_from_merging = 0;
    std::int64_t surplus = 0;
    Words hint{};  // The next larger size that had a surplus after the last sweep, or 0.
    ChunkList chunks{};
  };

  // By how much the forecast is scaled before chunks count as too many.
  struct Margins {
    double merging;
    double splitting;
  };

  struct StartsHigher {
    bool operator()(const Entry& a, const Entry& b) const { return a.chunk.start > b.chunk.start; }
  };

  // In ascending order of size.
  template <class Self, class Visit>
  static void for_each_list(Self& self, Visit visit) {
    for (Words size = kMinChunkSize; size < kDictionarySize; ++size.count) visit(size, self.indexed_[size.count]);
    for (auto& [size, list] : self.dictionary_) visit(size, list);
  }

  [[nodiscard]] const SizeClass* find(Words size) const;
  SizeClass* find(Words size);
  [[nodiscard]] const Margins& margins(Words size) const { return size < kDictionarySize ? small_ : large_; }
  void note(Words size, std::int64_t births);
  void note_removed(Words size, const SizeClass& list);

  AdaptivePaddedAverage no_demand_;
  Margins small_;
  Margins large_;

  std::vector<SizeClass> indexed_;
  std::map<Words, SizeClass> dictionary_;  // A size's census goes with its last chunk.
  Words total_;

  std::optional<Words> walk_;
  std::priority_queue<Entry, std::vector<Entry>, StartsHigher> ahead_;  // Some may have been taken since.
};

}  // namespace gcsim
