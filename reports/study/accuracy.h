#pragma once

#include <span>
#include <string>
#include <vector>

#include "model/runtime/jvm_config.h"
#include "reports/study/study_info.h"

namespace gcsim {

// Adds to `causes`, which stay in alphabetical order, what keeps a real JVM with these flags from repeating itself.
void add_causes_of_variation(const JvmConfig& jvm, std::vector<std::string>& causes);

// Its JDK, that JDK's release, and its object layout.
void add_simulated_jvm(StudyInfo& study, const JvmSetup& jvm);
void add_cost_source(StudyInfo& study, CostSource source);
void add_jdk(StudyInfo& study, unsigned version);
void add_jdk_range(StudyInfo& study, const std::string& range);
void add_note(StudyInfo& study, const std::string& note);
// Each is kept once, as a sentence.
void add_caveats(StudyInfo& study, std::span<const std::string> caveats);

// A sentence: simulated or logged, on which JDK and release, and in which object layout unless that is the default.
std::string origin_of(const StudyInfo& study);
// A sentence: where the costs came from, and how far off such times have been. Empty if nothing was simulated.
std::string origin_of_times(const StudyInfo& study);
// Both of those.
std::string origin_with_times(const StudyInfo& study);
// For the terminal: those two sentences, and then the caveats.
std::string provenance(const StudyInfo& study);

// A paragraph on which of a study's figures equal a real JVM's, and which only resemble them. It calls nothing
// exact if there is a caveat.
std::string accuracy_statement(const StudyInfo& study);

}  // namespace gcsim
