#pragma once

#include <vector>

#include "sim/logs/base/log_entry.h"

namespace gcsim {

// Puts segments in order, and joins those of one JVM. What is there twice counts once, an entry that spans two files is
// made whole, and one before which some are missing is marked.
std::vector<LogSegment> join_segments(std::vector<LogSegment> segments);

}  // namespace gcsim
