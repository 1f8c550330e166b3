#pragma once

// A study of several JDKs, as cases: each has the settings that differ in their JDK alone.

#include <span>
#include <string>
#include <vector>

#include "reports/tables/settings.h"

namespace gcsim {

using JdkCase = std::vector<SettingRuns>;

// The study's axes other than `jdk`.
std::vector<std::string> axes_beside_jdk(const StudyInfo& study);

// Nothing unless `jdk` is an axis, and at least one case has several JDKs.
std::vector<JdkCase> jdk_cases(const StudyInfo& study, std::span<const SettingRuns> settings);

// The runs of each JDK, in the order in which they first appear. It is one group unless `jdk` is an axis.
std::vector<std::vector<RunRow>> runs_by_jdk(const StudyInfo& study, RunRows runs);

// " on JDK 8", or nothing if the study has no other.
std::string on_its_jdk(const StudyInfo& study, const RunRow& run);

// By its mean of full collections. Running out of memory is worse than any number.
bool fares_better(const SettingRuns& a, const SettingRuns& b);

// The case in which the JDK matters most: to running out of memory, then to locking in, and then to the number of full
// collections. Of equals, it is the one with most of those. There is at least one.
const JdkCase& most_telling(std::span<const JdkCase> cases);

// Full collections, with a row for each case and a column for each JDK.
struct JdksSideBySide {
  explicit JdksSideBySide(std::span<const JdkCase> cases);

  std::vector<std::string> jdks;
  std::vector<std::vector<const SettingRuns*>> columns;  // Null where a JDK lacks the case's collector.
  std::vector<std::string> locked_in_on;                 // For each case, such as "8, 21".
  std::vector<std::string> out_of_memory_on;
};

}  // namespace gcsim
