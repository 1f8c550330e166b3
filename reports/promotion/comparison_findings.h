#pragma once

// What `compare` finds.

#include <string>
#include <vector>

#include "reports/promotion/open_loop_tables.h"
#include "reports/study/study_info.h"
#include "reports/tables/stored_runs.h"

namespace gcsim {

// They begin with a sentence about the whole study, or one for each JDK.
std::vector<std::string> findings_of_comparison(const StudyInfo& study, RunRows runs);

// What its open loop says, from one series' rows of open_loop.csv.
std::vector<std::string> findings_of_series(const StudyInfo& study, RunRows runs, ScoreRows scores);

}  // namespace gcsim
