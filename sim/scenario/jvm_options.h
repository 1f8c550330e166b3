#pragma once

#include <span>
#include <string>
#include <vector>

#include "model/runtime/jvm_config.h"
#include "sim/scenario/scenario.h"

namespace gcsim {

// Those that the options turn on. A JVM takes one at most.
std::vector<CollectorKind> collectors_asked_for(std::span<const std::string> options, const Jdk& jdk);

// Takes out the options that turn on another collector, and turns on this one.
void choose_collector(std::vector<std::string>& options, CollectorKind collector, const Scenario& scenario);

void fix_heap_size(std::vector<std::string>& options, Bytes size);

// The scenario's `flags`, with its `collector`.
std::vector<std::string> options_of(const Scenario& scenario);

struct ConfiguredJvm {
  JvmConfig config;
  std::vector<std::string> warnings;
  std::vector<std::string> caveats;
};

// The JVM of the scenario, started with these options in place of its own. Throws InputError if it would not start, or
// if its counts would be wrong and the scenario does not allow that.
ConfiguredJvm configure(const Scenario& scenario, const std::vector<std::string>& options);

}  // namespace gcsim
