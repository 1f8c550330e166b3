#pragma once

#include <string>
#include <vector>

#include "model/jvm_config.h"
#include "sim/scenario/scenario.h"

namespace gcsim {

// If the options choose another collector, that choice is taken out and this one is added.
void choose_collector(std::vector<std::string>& options, CollectorKind collector, const Scenario& scenario);

void fix_heap_size(std::vector<std::string>& options, Bytes size);

// The scenario's `flags`, with its `collector`.
std::vector<std::string> options_of(const Scenario& scenario);

// The JVM of the scenario, started with these options in place of its own. Throws InputError if it would not start.
JvmConfig configure(const Scenario& scenario, const std::vector<std::string>& options,
                    std::vector<std::string>& warnings);

}  // namespace gcsim
