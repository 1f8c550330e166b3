#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "model/collectors/evacuation.h"
#include "model/heap/heap.h"
#include "model/jvm_config.h"

namespace gcsim {

// Pointers that are roots of a young collection: those of an old object, or without one, entries of the list of roots.
struct RootSlice {
  Ref holder = Ref::null;
  PointerRange range{};
  Picoseconds cost;  // Of the cards passed on the way to it.
};

// The roots of one ParNew collection, in the tasks that its workers claim: batches of held objects, then the strides
// of the card table. Models CardTableModRefBS::non_clean_card_iterate_parallel_work.
class ParNewRoots {
 public:
  // The list of roots has `held` objects, and then the head of the finalizer list. The dirty cards are cleaned here, so
  // those that the collection dirties are left for the next.
  ParNewRoots(Heap& heap, std::size_t held, std::span<const Resident> remembered, OldUsage old, unsigned workers,
              const JvmConfig& config);

  // Empty once all are claimed.
  std::span<RootSlice> claim();

 private:
  void add_run(const ObjectStore& objects, CardRun run, std::span<const Resident> remembered);
  void add(Ref holder, PointerRange range);
  void end_task();

  std::vector<RootSlice> slices_;
  std::vector<std::size_t> task_starts_{0};
  std::size_t claimed_ = 0;
  Picoseconds uncharged_;
};

}  // namespace gcsim
