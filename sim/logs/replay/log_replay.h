#pragma once

#include <cstdint>

#include "model/events/listener.h"
#include "reports/tables/finished_run.h"
#include "sim/logs/replay/logged_setup.h"

namespace gcsim {

// Turns a real log into a simulation's records. The promotion average is rebuilt with the model's classes, and each
// collection is given the rule that its figures bear out, the cause that the log states, or neither.
RunRecord replay_log(const LoggedRun& run, const LoggedSetup& jvm, Listener& listener);

// How often the log's JVM did otherwise than one with this setup and these rules would have.
std::uint64_t count_contradictions(const LoggedRun& run, const LoggedSetup& jvm);

RunLabel label_of(std::uint64_t number, const LoggedRun& run, const LoggedSetup& jvm);

}  // namespace gcsim
