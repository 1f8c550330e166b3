#include "model/collectors/g1/card_roots.h"

#include <bit>

namespace gcsim {

CardRoots::CardRoots(G1Heap& heap) : heap_(heap), is_waiting_(heap.regions.all().size()) {
  const Bytes size = heap.regions.region_size();
  chunk_ = size / kCardSize >> (static_cast<unsigned>(std::countr_zero(size.count)) / 2 - 4);
  tops_.reserve(is_waiting_.size());
  for (const G1Region& region : heap.regions.all()) {
    tops_.push_back(region.is_old_or_humongous() ? region.space.top : region.space.bottom);
  }
}

bool CardRoots::meet(const G1Region& region) {
  if (tops_[region.number] == region.space.bottom || region.in_collection_set) return false;
  if (!is_waiting_[region.number]) met_.push_back(&region);
  is_waiting_[region.number] = true;
  return true;
}

std::uint64_t CardRoots::merge(const RememberedSet& set) {
  if (set.size() == 0) return 0;
  for (const RegionNumber source : set.sources()) meet(heap_.regions.all()[source]);
  std::uint64_t merged = 0;
  for (const CardRun run : set.runs()) {
    if (!meet(heap_.regions.of_card(run.first))) continue;
    heap_.cards.dirty(run);
    merged += run.size();
  }
  return merged;
}

std::uint64_t CardRoots::merge_log() {
  std::uint64_t merged = 0;
  for (heap_.log.close(); heap_.log.has_queued();) {
    for (const std::size_t card : heap_.log.take_queued()) {
      if (heap_.cards.is_dirty(card) && meet(heap_.regions.of_card(card))) ++merged;
    }
  }
  return merged;
}

std::optional<CardRun> CardRoots::next_run(Claim& claim) {
  while (true) {
    const CardRun run = heap_.cards.first_dirty_run(claim.rest);
    claim.rest.first = run.end;
    if (run.size() > 0) {
      heap_.cards.clean(run);
      const std::size_t end = std::min(run.end, cards_below(tops_[claim.region->number]).end);
      if (run.first < end) return CardRun{run.first, end};
      continue;
    }
    const std::size_t dirty = heap_.cards.first_dirty(unclaimed_);
    if (dirty < unclaimed_.end) {
      const G1Region* const region = met_[next_region_ - 1];
      if (claim.region != region) claim = {.region = region};
      claim.rest = {dirty, (dirty / chunk_ + 1) * chunk_};
      unclaimed_.first = claim.rest.end;
    } else if (next_region_ < met_.size()) {
      const G1Region& region = *met_[next_region_++];
      is_waiting_[region.number] = false;
      unclaimed_ = region.cards();
    } else {
      unclaimed_ = {};
      return std::nullopt;
    }
  }
}

}  // namespace gcsim
