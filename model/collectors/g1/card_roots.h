#pragma once

// The cards that a pause takes as roots, and the pointers on a card.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "model/collectors/g1/g1_heap.h"
#include "model/spaces/card_scanning.h"

namespace gcsim {

// Calls `visit(holder, index, target)` for the pointers on a run of cards of one region, from the objects that end
// above `from`. An instance is scanned whole. Returns where the last of those ends, or else where the run does.
template <class Visit>
Address scan_cards(G1Heap& heap, const G1Region& region, CardRun run, Address from, Visit visit) {
  const Address low = std::max(from, to_words(run.low()));
  const Address high = to_words(run.high());
  auto each = std::ranges::upper_bound(region.objects, (low - region.space.bottom).count, {}, &ObjectInRegion::offset);
  if (each != region.objects.begin()) --each;
  Address scanned_to = high;
  for (; each != region.objects.end() && region.address_of(*each) < high; ++each) {
    const Oop holder = each->oop;
    const Object& object = heap.objects[holder];
    if (object.pointer_count == 0 || object.end() <= low) continue;
    const Oop* const pointers = heap.objects.pointers(holder).data();
    const PointerRange range =
        object.is_instance ? PointerRange{0, object.pointer_count} : pointers_on(run, object, heap.runtime.layout());
    for_each_pointer(object, range, [&](std::uint32_t index) { visit(holder, index, pointers[index]); });
    if (object.is_instance) scanned_to = std::max(high, object.end());
  }
  return scanned_to;
}

// Merges remembered sets and the log into the card table, and then hands its dirty cards to the workers. The regions
// come in the order in which they were first met. Models G1RemSetScanState.
class CardRoots {
 public:
  // A worker's place in the chunk of cards that it has claimed.
  struct Claim {
    const G1Region* region = nullptr;
    CardRun rest;
    Address scanned_to;
  };

  explicit CardRoots(G1Heap& heap);

  // Each returns how many cards it has merged.
  std::uint64_t merge(const RememberedSet& set);
  std::uint64_t merge_log();

  // The worker's next run of dirty cards, which it cleans.
  std::optional<CardRun> next_run(Claim& claim);

 private:
  // Returns whether its cards are to be scanned.
  bool meet(const G1Region& region);

  G1Heap& heap_;
  std::size_t chunk_;          // In cards.
  std::vector<Address> tops_;  // By region, as the pause began. Later objects are scanned as they are copied.
  std::vector<bool> is_waiting_;
  std::vector<const G1Region*> met_;
  std::size_t next_region_ = 0;
  CardRun unclaimed_;
};

}  // namespace gcsim
