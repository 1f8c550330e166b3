#pragma once

// How a scavenge walks the card table up to JDK 11. Which cards it takes as one run decides the order of copying.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "model/spaces/card_table.h"
#include "model/spaces/space.h"

namespace gcsim {

inline constexpr std::size_t kCardsInStripe = 128;

// For each card of the old generation, where the next object or filler starts. Models ObjectStartArray.
class ObjectStarts {
 public:
  // An object or a filler. A later block may be recorded over the front of an earlier one.
  void record(Address start, Address end) {
    const std::size_t first = card_of(to_bytes(start)) + 1;
    const std::size_t last = card_of(to_bytes(end));
    if (first > last) return;
    if (last >= distances_.size()) distances_.resize(last + 1);
    for (std::size_t card = first; card <= last; ++card) {
      distances_[card] = static_cast<std::uint32_t>(std::min(end - bottom_of(card), kFarthest).count);
    }
  }

  // The first start at or above the card's bottom.
  [[nodiscard]] Address first_from(std::size_t card) const { return bottom_of(card) + Words{distances_[card]}; }

 private:
  static constexpr Words kFarthest{UINT32_MAX};  // Beyond any object's size.

  static constexpr Address bottom_of(std::size_t card) { return to_words(kCardSize * card); }

  std::vector<std::uint32_t> distances_{0};
};

// One worker's share of the cards: every `stride`th stripe. An object belongs to the stripe in which it starts, and is
// scanned whole. Models CardTableExtension::scavenge_contents_parallel.
class StripeWalk {
 public:
  // The objects that start in [low, high) and lie on a dirty card.
  struct Run {
    Address low;
    Address high;
    std::size_t cards;
  };

  StripeWalk(std::size_t first_stripe, std::size_t stride, Address top)
      : next_stripe_(first_stripe), stride_(stride), top_(top) {}

  // Finds the next run of dirty cards and cleans it.
  std::optional<Run> next_run(CardTable& cards, const ObjectStarts& starts);
  // The clean cards passed over since the last call.
  std::size_t take_clean_count() { return std::exchange(clean_count_, 0); }

 private:
  bool enter_next_stripe(const ObjectStarts& starts);

  std::size_t next_stripe_;
  std::size_t stride_;
  Address top_;  // As the scavenge found it.

  // The objects of the current stripe that no run has covered, and the cards of the whole stripe.
  Address low_;
  Address high_;
  CardRun cards_;
  std::size_t next_card_ = 0;
  std::size_t clean_count_ = 0;
};

}  // namespace gcsim
