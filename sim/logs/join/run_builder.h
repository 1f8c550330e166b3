#pragma once

#include <optional>

#include "sim/logs/base/log_damage.h"
#include "sim/logs/base/log_entry.h"

namespace gcsim {

// Reads the joined entries of one JVM as collections, pauses and cycles. There is no run without a pause.
std::optional<LoggedRun> build_run(LogSegment jvm, LogDamage& damage);

}  // namespace gcsim
