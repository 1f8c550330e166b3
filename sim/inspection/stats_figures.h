#pragma once

#include <vector>

#include "reports/figures/figure.h"
#include "sim/inspection/trace_stats.h"

namespace gcsim {

// None for a trace that allocates nothing.
std::vector<Figure> stats_figures(const TraceStats& stats);

}  // namespace gcsim
