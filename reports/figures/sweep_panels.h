#pragma once

// The panels that show all of a study's settings at once, from runs.csv. A study that does not suit them gets none.

#include <vector>

#include "reports/figures/figure.h"
#include "reports/study/study_info.h"
#include "reports/tables/csv.h"

namespace gcsim {

std::vector<Panel> map_panels(const StudyInfo& study, const CsvTable& runs);
std::vector<Panel> sweep_panels(const StudyInfo& study, const CsvTable& runs);
std::vector<Panel> promotion_cause_panels(const StudyInfo& study, const CsvTable& runs);

}  // namespace gcsim
