#pragma once

// The findings of each kind of study. Each begins with a sentence about the whole of it.

#include <string>
#include <vector>

#include "reports/findings/findings.h"

namespace gcsim {

std::vector<std::string> summary_of_simulations(const StudyInfo& study, RunRows runs, const AddedFindings& added);
std::vector<std::string> summary_of_logs(RunRows runs, const AddedFindings& added);
// A paragraph for each collector that ran on several JDKs, the one to which the JDK matters most first.
std::vector<std::string> summary_of_jdks(const StudyInfo& study, RunRows runs);

}  // namespace gcsim
