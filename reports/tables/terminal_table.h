#pragma once

#include <string>

#include "reports/study/study_info.h"
#include "reports/tables/stored_runs.h"

namespace gcsim {

// A study at a glance: a line for each setting, with the means of its runs.
std::string terminal_table(const StudyInfo& study, RunRows runs);

}  // namespace gcsim
