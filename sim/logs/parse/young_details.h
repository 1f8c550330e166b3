#pragma once

#include "sim/logs/base/logged_run.h"
#include "sim/logs/base/rare.h"
#include "sim/logs/parse/log_cursor.h"

namespace gcsim {

// Takes in a line that PrintTenuringDistribution or PrintAdaptiveSizePolicy adds, if the cursor is at the start of one.
bool read_young_detail(LogCursor& cursor, Rare<YoungDetails>& details, LoggedRun& run);

}  // namespace gcsim
