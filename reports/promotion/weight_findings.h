#pragma once

#include <filesystem>
#include <string>

#include "reports/findings/findings.h"

namespace gcsim {

// On lock-ins, weights and estimators.
AddedFindings weight_findings(const StudyInfo& study, RunRows runs, const std::filesystem::path& folder);

// The study's accuracy statement, with what other weights and estimators take away from it.
std::string with_accuracy_of_other_averages(const StudyInfo& study, const std::string& statement);

}  // namespace gcsim
