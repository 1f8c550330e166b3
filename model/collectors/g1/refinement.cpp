#include "model/collectors/g1/refinement.h"

#include <algorithm>

#include "model/collectors/g1/card_roots.h"
#include "model/collectors/g1/g1_flags.h"
#include "model/collectors/g1/predictions.h"

namespace gcsim {

Refinement::Refinement(G1Heap& heap) : heap_(heap) {
  const Flags& flags = heap.runtime.flags();
  const std::uint64_t given = kG1ConcRefinementGreenZone.value_in(flags);
  const std::uint64_t buffers = given > 0 ? given : flags.parallel_gc_threads;
  if (heap.rules.refines_by_zones)
    target_ = std::min(buffers, kLargestG1Count / CardLog::kBufferSize) * CardLog::kBufferSize;
}

void Refinement::catch_up() {
  std::uint64_t refined = 0;
  had_work_ = target_ && heap_.log.size() > *target_;
  while (target_ && heap_.log.size() > *target_ && heap_.log.has_queued()) {
    for (const std::size_t card : heap_.log.take_queued()) {
      if (!heap_.cards.is_dirty(card)) continue;
      const CardRun run{card, card + 1};
      heap_.cards.clean(run);
      scan_cards(heap_, heap_.regions.of_card(card), run, {},
                 [&](Oop holder, std::uint32_t index, Oop target) { heap_.add_to_set(holder, index, target); });
      ++refined;
    }
  }
  const CostTable& costs = heap_.runtime.costs();
  heap_.runtime.clock.run_beside(to_duration((costs.dirty_card + costs.merge_card) * refined));
}

void Refinement::adjust(const PauseWork& work) {
  const Flags& flags = heap_.runtime.flags();
  const auto cards = static_cast<double>(work.logged_cards);
  const auto share_of = [&](std::uint64_t all) {
    return all > work.logged_cards ? cards / static_cast<double>(all) : 1;
  };
  const double taken_ms = to_ms(work.scanning) * share_of(work.scanned_cards) +
                          to_ms(work.merging) * share_of(work.logged_cards + work.set_cards);
  const double goal_ms = static_cast<double>(flags.max_gc_pause_millis) *
                         static_cast<double>(kG1RSetUpdatingPauseTimePercent.value_in(flags)) / 100;
  if (heap_.rules.refines_by_zones) {
    if (!kG1UseAdaptiveConcRefinement.is_on_in(flags)) return;
    const std::uint64_t green = target_.value_or(0);
    if (taken_ms > goal_ms) target_ = green * 9 / 10;
    // Real threads lag behind the program, so a pause finds more than the zone whenever they have had work.
    if (taken_ms < goal_ms && had_work_) target_ = green + std::max<std::uint64_t>(green / 10, 1);
    return;
  }
  const std::uint64_t least = flags.parallel_gc_threads * CardLog::kBufferSize;
  if (!kG1UseConcRefinement.is_on_in(flags) || work.logged_cards < least || taken_ms == 0) return;
  const std::uint64_t affordable = truncate_to_bytes(goal_ms * cards / taken_ms).count;
  target_ = std::max(least, (affordable + target_.value_or(affordable)) / 2);
}

}  // namespace gcsim
