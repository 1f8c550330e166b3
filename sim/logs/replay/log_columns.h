#pragma once

#include "reports/measures/in_log.h"
#include "sim/logs/replay/logged_setup.h"

namespace gcsim {

// Whether the log can fill a column of a table.
bool log_can_tell(const LoggedRun& run, const LoggedSetup& jvm, InLog condition);

}  // namespace gcsim
