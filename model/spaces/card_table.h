#pragma once

#include <cstddef>
#include <vector>

#include "model/base/bitmap.h"
#include "model/base/units.h"
#include "model/spaces/space.h"

namespace gcsim {

inline constexpr Bytes kCardSize{512};

// Neighbouring cards, [first, end), numbered from the heap's bottom.
struct CardRun {
  std::size_t first = 0;
  std::size_t end = 0;

  [[nodiscard]] std::size_t size() const { return end - first; }
  [[nodiscard]] Bytes low() const { return kCardSize * first; }
  [[nodiscard]] Bytes high() const { return kCardSize * end; }
};

constexpr std::size_t card_of(Bytes place) { return place / kCardSize; }
// The cards that hold something below `top`.
constexpr CardRun cards_below(Address top) { return {0, align_up(to_bytes(top), kCardSize) / kCardSize}; }

// Which cards are dirty, of those that it covers from the heap's bottom up.
class CardTable {
 public:
  void cover(Bytes size) { dirty_.cover(card_of(size) + 1); }

  void dirty(std::size_t card) { dirty_.set(card); }
  void dirty(CardRun run) {
    for (std::size_t card = run.first; card < run.end; ++card) dirty_.set(card);
  }
  void clean(CardRun run) {
    for (std::size_t card = run.first; card < run.end; ++card) dirty_.reset(card);
  }
  void clean_all() { dirty_.clear(); }
  // Cleans all, and returns the table as it was.
  [[nodiscard]] CardTable take() {
    CardTable taken = *this;
    clean_all();
    return taken;
  }

  [[nodiscard]] bool is_dirty(std::size_t card) const { return dirty_.test(card); }
  // The lowest in `range`, or its end.
  [[nodiscard]] std::size_t first_dirty(CardRun range) const { return dirty_.next_set(range.first, range.end); }
  // The lowest run of dirty cards in `range`, cut to it; an empty one at its end if there is none.
  [[nodiscard]] CardRun first_dirty_run(CardRun range) const {
    const std::size_t first = first_dirty(range);
    return {first, dirty_.next_clear(first, range.end)};
  }
  // All of them, lowest first.
  [[nodiscard]] std::vector<CardRun> dirty_runs(CardRun range) const {
    std::vector<CardRun> runs;
    for (CardRun run = first_dirty_run(range); run.size() > 0; run = first_dirty_run({run.end, range.end})) {
      runs.push_back(run);
    }
    return runs;
  }

 private:
  Bitmap<> dirty_;
};

}  // namespace gcsim
