#pragma once

// The findings on promotion estimators other than HotSpot's.

#include <optional>
#include <string>
#include <vector>

#include "reports/promotion/open_loop_tables.h"
#include "reports/study/study_info.h"
#include "reports/tables/stored_runs.h"

namespace gcsim {

// A sentence.
std::string no_jvm_has_other_estimators();

// A paragraph for each collector that ran with several estimators, and one that says which runs are no real JVM's.
std::vector<std::string> estimators_in_runs(const StudyInfo& study, RunRows runs);

// What they would have decided on one run's promotions, if its rows of open_loop.csv have any.
std::optional<std::string> estimators_on_series(ScoreRows scores);

}  // namespace gcsim
