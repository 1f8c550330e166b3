#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "model/runtime/runtime.h"
#include "model/tracing/marker.h"

namespace gcsim {

// The roots are the held objects and the heads of two lists: the pending references and the finalizers. Their order
// decides which referents are already marked when their references are reached.
enum class RootOrder : std::uint8_t {
  one_by_one,   // The lists and then the held objects, each followed to its end.
  lists_first,  // The same, but all held objects are marked before any is followed.
  held_first,   // The lists wait below the held objects on the stack, and so come before the rest of any long array.
};

// The marking phase of a full collection, as steps for an `Executor`.
class RootMarking {
 public:
  RootMarking(Runtime& runtime, Marker& marker, RootOrder order);

  bool operator()(Worker& worker) {
    const bool roots_are_next = order_ == RootOrder::held_first && worker.queue.empty() && next_ < roots_.size();
    return (!roots_are_next && marker_.step(worker)) || mark_next_roots(worker);
  }

 private:
  bool mark_next_roots(Worker& worker);

  Marker& marker_;
  RootOrder order_;
  std::vector<Ref> roots_;
  std::size_t held_count_;
  std::size_t first_held_ = 0;
  std::size_t next_ = 0;
};

}  // namespace gcsim
