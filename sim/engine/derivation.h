#pragma once

#include <functional>

#include "model/events/records.h"
#include "model/runtime/jvm_config.h"

namespace gcsim {

// Is given a copy of each collection of a simulated JVM, in order, and changes it into that of another JVM. Returns
// false at the first collection that the other JVM might have decided differently.
using CollectionDeriver = std::function<bool(CollectionRecord& collection)>;

// Two JVMs that run the same program do the same until one decides differently. A derivation knows this of some flags,
// so that the engine can simulate one of the JVMs, and derive the other's records from it for as long as they agree.
struct Derivation {
  // The configuration with those flags cleared. Trials may share a simulation if this is equal for them.
  std::function<JvmConfig(JvmConfig config)> common_part;
  // Several threads may call it at once.
  std::function<CollectionDeriver(const JvmConfig& simulated, const JvmConfig& derived)> make_deriver;
};

}  // namespace gcsim
