#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/logs/replay/logged_setup.h"

namespace gcsim {

// A JVM that can be started like the one that wrote a log.
struct FittedJvm {
  std::vector<std::string> options;  // As few as give it.
  JvmSetup setup;
  std::vector<std::string> guessed;  // Those of the options that come from the capacities in the log.
  bool workers_are_guessed = false;
};

// Throws InputError if its collector has a part that a fit does not know.
FittedJvm fit_jvm(const LoggedRun& run, const LoggedSetup& logged);

std::optional<std::string> caveat_on_guesses(const FittedJvm& jvm);

}  // namespace gcsim
