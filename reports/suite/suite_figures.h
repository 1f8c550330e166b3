#pragma once

#include <string>
#include <vector>

#include "reports/figures/figure.h"
#include "reports/suite/suite.h"

namespace gcsim {

// Pause time over the baseline's: for each collector, bars by workload and curves against the heap factor.
std::vector<Figure> suite_figures(const Suite& suite);
std::vector<std::string> suite_figure_names();

}  // namespace gcsim
