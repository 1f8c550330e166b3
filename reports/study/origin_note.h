#pragma once

#include <string>

#include "reports/study/study_info.h"

namespace gcsim {

// For a figure or a table that is taken out of its report: its JDK, and whether there are caveats.
std::string origin_note(const StudyInfo& study, bool shows_times = false);

}  // namespace gcsim
