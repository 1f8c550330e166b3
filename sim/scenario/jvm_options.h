#pragma once

#include <span>
#include <string>
#include <vector>

#include "model/config/options.h"
#include "model/runtime/jvm_config.h"
#include "sim/scenario/scenario.h"

namespace gcsim {

// The scenario's `flags` and then these options, as its JDK reads them. Its `collector` replaces any that they choose.
Request request_of(const Scenario& scenario, std::span<const std::string> more_options = {});

// Those that the request turns on, each once. A JVM takes one at most.
std::vector<CollectorKind> collectors_asked_for(const Request& request);

void fix_heap_size(Request& request, Bytes size);

struct ConfiguredJvm {
  JvmConfig config;
  std::vector<std::string> warnings;
  std::vector<std::string> caveats;
};

// The JVM of the scenario, started with this request. Throws InputError if it would not start, if it would choose a
// collector that is not modelled, or if its counts would be wrong and the scenario does not allow that.
ConfiguredJvm configure(const Scenario& scenario, const Request& request);

// Call it while handling an InputError. If that error does not name its own place, it is put down to the flags of the
// scenario `source`. `where` tells the setting of a sweep, and is added.
[[noreturn]] void rethrow_as_error_in_flags(const std::string& source, const std::string& where = "");

}  // namespace gcsim
