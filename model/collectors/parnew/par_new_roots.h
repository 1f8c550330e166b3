#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "model/collectors/generational/scavenge.h"
#include "model/runtime/runtime.h"
#include "model/spaces/card_scanning.h"
#include "model/time/worker.h"

namespace gcsim {

// The roots of one ParNew collection, in the tasks that its workers claim: batches of the program's roots, then the
// strides of the card table. Models CardTableModRefBS::non_clean_card_iterate_parallel_work.
class ParNewRoots {
 public:
  // A pointer into the young generation, or any referent, from the old object `holder` if that is not null.
  struct Root {
    Oop* pointer;
    Oop holder;
    std::uint32_t index;
  };
  // The index for a reference that is offered for discovery though its referent lies on other cards.
  static constexpr std::uint32_t kDiscoveryOnly = std::numeric_limits<std::uint32_t>::max();

  // Takes the dirty cards, so those that the collection dirties are left for the next.
  ParNewRoots(Scavenge& scavenge, OldUsage old, unsigned workers);

  // The worker's next roots, perhaps none: a batch, or those on one chunk of cards. They last until it asks again.
  std::span<const Root> gather(Worker& worker);
  [[nodiscard]] bool has_more_for(const Worker& worker) const {
    return has_pending_list_ || !program_roots_.empty() || cursors_[worker.index].chunk < chunks_ || !strides_.empty();
  }

 private:
  struct Cursor {
    std::size_t chunk;  // The next of the stride that it has claimed.
    std::vector<Root> roots{};
    std::size_t count = 0;
  };

  void gather_chunk(Worker& worker, Cursor& cursor, std::size_t chunk);
  void gather_instance(Cursor& cursor, Oop instance, CardRun run) const;
  void gather_pointers(Cursor& cursor, Oop holder, std::span<Oop> pointers, PointerRange range) const;

  Runtime& runtime_;
  bool has_pending_list_;         // Left by another collection of this pause, and not yet claimed.
  std::span<Oop> program_roots_;  // Those not yet claimed.
  std::span<const PlacedObject> remembered_;
  CardTable cards_;
  std::size_t card_count_;
  std::size_t used_cards_;
  std::size_t chunk_size_;
  std::size_t chunks_;
  std::size_t stride_count_;
  std::vector<std::size_t> strides_;  // The first chunk of each that is not yet claimed; the next is last.
  std::vector<Cursor> cursors_;
};

}  // namespace gcsim
