#pragma once

#include <cstdint>

#include "model/config/jvm_setup.h"
#include "model/time/cost_table.h"

namespace gcsim {

// The code that handles a TLAB miss. A trace does not say which code allocated, so the scenario does.
enum class TlabRefillPath : std::uint8_t {
  runtime,   // C2, native calls and interpreted arrays: a JVM's steady state.
  compiled,  // C1 under FastTLABRefill, the only source of fast waste.
};

// All that decides a run, apart from the program.
struct JvmConfig : JvmSetup {
  CostTable costs;
  TlabRefillPath tlab_refill = TlabRefillPath::runtime;
  // Finding out what was already dead when it was promoted takes a walk of the whole heap at each young collection.
  bool measure_dead_promotions = false;

  friend auto operator<=>(const JvmConfig&, const JvmConfig&) = default;
};

}  // namespace gcsim
