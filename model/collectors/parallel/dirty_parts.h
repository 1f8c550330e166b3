#pragma once

// How a scavenge walks the card table from JDK 17 on. It scans only what lies on dirty cards, so a long array costs no
// more than was written to it.

#include <cstddef>
#include <optional>
#include <span>
#include <utility>

#include "model/collectors/generational/generational_heap.h"
#include "model/spaces/card_table.h"

namespace gcsim {

// Takes the dirty cards below `top`, for all workers to walk. Models PSCardTable::preprocess_card_table_parallel and
// PSStripeShadowCardTable.
CardTable take_cards_for_stripes(GenerationalHeap& heap, std::span<const PlacedObject> remembered, Address top);

// One worker's share of those cards: every `stride`th stripe. Models PSCardTable::process_range.
class DirtyPartsWalk {
 public:
  DirtyPartsWalk(std::size_t first_stripe, std::size_t stride, Address top)
      : next_stripe_(first_stripe), stride_(stride), end_card_(cards_below(top).end) {}

  // No run goes past its stripe's end.
  std::optional<CardRun> next_run(const CardTable& cards);
  // The pointers to push of an object that overlaps the latest run. An instance is scanned once, to the stripe's end.
  PointerRange pointers_to_scan(CardRun run, Oop oop, const GenerationalHeap& heap);
  // The clean cards passed over since the last call.
  std::size_t take_clean_count() { return std::exchange(clean_count_, 0); }

 private:
  std::size_t next_stripe_;
  std::size_t stride_;
  std::size_t end_card_;
  CardRun rest_;  // Of the current stripe.
  Oop last_instance_ = Oop::null;
  std::size_t clean_count_ = 0;
};

}  // namespace gcsim
