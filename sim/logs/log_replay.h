#pragma once

#include <string_view>

#include "model/records/listener.h"
#include "sim/logs/logged_setup.h"

namespace gcsim {

// Turns a real log into a simulation's records. The promotion average is rebuilt with the model's classes, and each
// collection is given the rule that its figures bear out, the cause that the log states, or neither.
RunRecord replay_log(const LoggedRun& run, const JvmSetup& setup, Listener& listener);

// Whether logs such as these can fill a column of a table.
bool log_can_tell(std::span<const LoggedRun> runs, std::string_view file, std::string_view column);

}  // namespace gcsim
