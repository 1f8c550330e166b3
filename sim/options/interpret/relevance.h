#pragma once

#include <cstdint>
#include <vector>

#include "sim/options/parse/script.h"

namespace gcsim {

// How much a part of a script has to do with the heap of the JVM that it starts. Most branches of a real script have
// nothing to do with it, and need no word.
enum class Relevance : std::uint8_t {
  none,
  machine,  // It names a JDK or sets a limit.
  values,   // It sets a variable that options depend on.
  options,
  starts_java,
};

struct ScriptRelevance {
  std::vector<Relevance> of_statements;
  std::vector<Relevance> of_arms;  // The most of any statement inside.
};

ScriptRelevance relevance_in(const Script& script);

}  // namespace gcsim
