#pragma once

#include <cstddef>

#include "model/base/units.h"
#include "model/time/locality.h"
#include "model/time/work_queue.h"

namespace gcsim {

// One modelled GC thread.
struct Worker {
  unsigned index = 0;
  Picoseconds time;  // Since its phase began.
  WorkQueue queue;
  WorkQueue arrays;  // For marking, which puts off the rest of a long array until `queue` is empty.
  Locality locality;

  void charge(Picoseconds cost) { time += cost; }
  [[nodiscard]] std::size_t stealable() const { return queue.size() + arrays.size(); }
  // From a worker that has something stealable.
  void steal_from(Worker& victim) {
    WorkQueue Worker::*source = victim.arrays.size() > 0 ? &Worker::arrays : &Worker::queue;
    (this->*source).push((victim.*source).steal());
  }
};

}  // namespace gcsim
