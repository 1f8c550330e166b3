#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/config/jvm_setup.h"
#include "model/config/options.h"
#include "sim/logs/base/logged_run.h"

namespace gcsim {

// The JVM that wrote a log, as far as the log and the user tell.
struct LoggedSetup {
  JvmSetup setup;                       // Its JDK is the likeliest to have written the log, or the nearest.
  std::optional<PromotionRules> rules;  // Its JDK's or another update's. None if the collector has no verdicts.
  std::vector<std::string> options;     // Those that set a modelled flag, and the collector's.
  Request request;                      // What all the options ask for, read once.
  bool collector_is_known = true;
  bool heap_is_stated = false;       // Otherwise the generations' maxima are worked out from the log.
  std::vector<std::string> caveats;  // What the results must say of this JVM, such as a flag that is not modelled.
  std::vector<std::string> verdict_caveats;  // What the replay of the average takes on trust. A fit does not use it.

  [[nodiscard]] const LogDialect& dialect() const { return dialect_of(setup.collector); }
};

}  // namespace gcsim
