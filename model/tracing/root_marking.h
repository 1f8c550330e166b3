#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "model/runtime/runtime.h"
#include "model/tracing/marker.h"

namespace gcsim {

// The marking phase of a full collection, as steps for an `Executor`.
class RootMarking {
 public:
  RootMarking(Runtime& runtime, Marker& marker, RootOrder order);

  bool operator()(Worker& worker) {
    const bool roots_are_next = order_ == RootOrder::roots_first && worker.queue.empty() && next_ < roots_.size();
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
