#pragma once

#include <string_view>
#include <vector>

#include "reports/figures/figure.h"
#include "reports/study/study_info.h"
#include "reports/tables/stored_runs.h"

namespace gcsim {

// An AxisRank that puts the weight along the columns.
int rank_weights_first(std::string_view axis);

// Full collections over two axes, such as weight and headroom. A study that does not suit a map gets no panel.
std::vector<Panel> map_panels(const StudyInfo& study, RunRows runs);

}  // namespace gcsim
