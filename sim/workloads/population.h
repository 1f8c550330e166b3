#pragma once

#include <memory>

#include "sim/workloads/mutator.h"
#include "sim/workloads/workload.h"

namespace gcsim {

// The objects of one kind in one run. A structure grows by one object at a time, among the objects of other kinds.
class Population {
 public:
  virtual ~Population() = default;

  // Stops early once the program has allocated `limit`.
  virtual void add_objects(std::uint32_t count, Bytes limit) = 0;
  virtual void end_phase() {}
};

// Both arguments must outlive the result.
std::unique_ptr<Population> make_population(const ObjectFamily& kind, Mutator& mutator);

}  // namespace gcsim
