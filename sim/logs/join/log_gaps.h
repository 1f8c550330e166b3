#pragma once

#include "sim/logs/base/log_entry.h"

namespace gcsim {

// Whether entries are missing between two segments of JDK 6 to 8, which does not number them. `spanning` is the
// entry that the one's tail and the other's head make together.
bool gap_between(const LogSegment& earlier, const LogSegment& later, const std::optional<LogEntry>& spanning);

// Marks the entries whose numbers, sizes or times show that others are missing before them.
void mark_gaps(LogSegment& jvm);

}  // namespace gcsim
