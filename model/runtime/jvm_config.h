#pragma once

#include "model/config/jvm_setup.h"
#include "model/spaces/tlab.h"
#include "model/time/cost_table.h"

namespace gcsim {

// All that decides a run, apart from the program.
struct JvmConfig : JvmSetup {
  CostTable costs = default_costs(*this);
  TlabRefillPath tlab_refill = TlabRefillPath::runtime;
  // Finding out what was already dead when it was promoted takes a walk of the whole heap at each young collection.
  bool measure_dead_promotions = false;
  Duration finalizer_time{};  // What the finalizer thread takes for one object.

  friend auto operator<=>(const JvmConfig&, const JvmConfig&) = default;
};

}  // namespace gcsim
