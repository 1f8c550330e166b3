#pragma once

#include <span>
#include <string>
#include <vector>

#include "model/flags/jvm_setup.h"
#include "sim/logs/logged_run.h"

namespace gcsim {

// The JVM that wrote a log, as far as the log and the user tell.
struct LoggedSetup {
  JvmSetup setup;
  std::vector<std::string> options;  // Those that set a modelled flag, and the collector's.
  bool heap_is_stated = false;       // Otherwise the generations' maxima are the least that fit the log.
  std::vector<std::string> warnings;
  std::vector<std::string> caveats;  // What the results must say of this JVM, such as a flag that is not modelled.
};

// The modelled JDK that is nearest to the one that wrote the log.
const Jdk& jdk_of(const LoggedRun& run);

// The user's options come after those of the log's header. Throws InputError if they are bad, or ask for a collector
// other than the log's.
LoggedSetup setup_of(const LoggedRun& run, std::span<const std::string> user_options);

}  // namespace gcsim
