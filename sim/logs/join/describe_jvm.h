#pragma once

#include "sim/logs/base/log_entry.h"

namespace gcsim {

// Adds to `jvm.run` what only all of its entries together tell: the collector where no line names it, the versions that
// are possible, and whether the log begins when the JVM did.
void describe_jvm(LogSegment& jvm);

// Whether the collection that is about to be added lacks its sizes only because they went with an earlier file.
bool begins_inside_entry(const LoggedRun& run, const LogEntries& later);

}  // namespace gcsim
