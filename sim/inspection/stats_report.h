#pragma once

#include <string>
#include <vector>

#include "reports/figures/figure.h"
#include "sim/inspection/trace_stats.h"

namespace gcsim {

std::string stats_as_text(const TraceStats& stats);
std::string stats_as_json(const TraceStats& stats, const std::vector<std::string>& warnings);
// None for a trace that allocates nothing.
std::vector<Figure> stats_figures(const TraceStats& stats);

}  // namespace gcsim
