#pragma once

#include <string>
#include <vector>

#include "sim/inspection/trace_stats.h"

namespace gcsim {

std::string stats_as_text(const TraceStats& stats);
std::string stats_as_json(const TraceStats& stats, const std::vector<std::string>& warnings);

}  // namespace gcsim
