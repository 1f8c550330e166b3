#pragma once

#include <string>

#include "reports/study_info.h"

namespace gcsim {

// "Simulated for JDK 8." or "From a log of JDK 17."
std::string source_of(const StudyInfo& study);

// For a figure or a table that is taken out of its report: that, and whether there are caveats.
std::string origin_note(const StudyInfo& study);

}  // namespace gcsim
