#include "model/collectors/parallel/dirty_parts.h"

#include <algorithm>

#include "model/collectors/parallel/card_stripes.h"
#include "model/spaces/card_scanning.h"

namespace gcsim {

CardTable take_cards_for_stripes(GenerationalHeap& heap, std::span<const PlacedObject> remembered, Address top) {
  CardTable cards = heap.cards.take();
  // Objects may be promoted into the rest of the last card meanwhile, so cleaning stops below that.
  for (const CardRun run : cards.dirty_runs({card_of(to_bytes(top)), card_of(heap.usage().old.capacity)})) {
    heap.cards.dirty(run);
  }

  // A store dirties an instance's header, but each stripe scans its own part of the instance.
  for (const PlacedObject& placed : remembered) {
    const Object& object = heap.objects[placed.oop];
    const CardRun under = cards_under(object);
    if (!object.is_instance || !cards.is_dirty(under.first)) continue;
    for (std::size_t stripe = under.first / kCardsInStripe + 1; stripe * kCardsInStripe < under.end; ++stripe) {
      cards.dirty(stripe * kCardsInStripe);
    }
  }
  return cards;
}

std::optional<CardRun> DirtyPartsWalk::next_run(const CardTable& cards) {
  while (true) {
    const CardRun run = cards.first_dirty_run(rest_);
    clean_count_ += run.first - std::exchange(rest_.first, run.end);
    if (run.size() > 0) return run;
    if (next_stripe_ * kCardsInStripe >= end_card_) return std::nullopt;
    rest_ = {next_stripe_ * kCardsInStripe, std::min((next_stripe_ + 1) * kCardsInStripe, end_card_)};
    next_stripe_ += stride_;
    last_instance_ = Oop::null;
  }
}

PointerRange DirtyPartsWalk::pointers_to_scan(CardRun run, Oop oop, const GenerationalHeap& heap) {
  const Object& object = heap.objects[oop];
  const PointerRange range = pointers_on(run, object, heap.layout);
  if (!object.is_instance) return range;
  if (std::exchange(last_instance_, oop) == oop) return {};
  return {range.first, pointers_on({rest_.end, rest_.end}, object, heap.layout).first};
}

}  // namespace gcsim
