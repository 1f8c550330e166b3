#pragma once

#include <cstdint>
#include <vector>

#include "sim/options/script.h"

namespace gcsim {

// How much a part of a script has to do with the heap of the JVM that it starts. Most branches of a real script have
// nothing to do with it, and need no word.
enum class Bearing : std::uint8_t {
  none,
  machine,  // It names a JDK or sets a limit.
  values,   // It sets a variable that options depend on.
  options,
  starts_java,
};

struct Bearings {
  std::vector<Bearing> of_statements;
  std::vector<Bearing> of_arms;  // The most of any statement inside.
};

Bearings bearings_of(const Script& script);

}  // namespace gcsim
