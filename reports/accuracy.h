#pragma once

#include <string>
#include <vector>

#include "model/flags/jvm_setup.h"
#include "reports/study_info.h"

namespace gcsim {

// Adds to `causes`, which stay in alphabetical order, what keeps a real JVM with these flags from repeating itself.
void add_causes_of_variation(const JvmSetup& jvm, std::vector<std::string>& causes);

// A paragraph on which of a study's figures equal a real JVM's, and which only resemble them.
std::string accuracy_statement(const StudyInfo& study);

}  // namespace gcsim
