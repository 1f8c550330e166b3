#pragma once

// What the findings say of runs that locked into full collections.

#include <optional>
#include <string>
#include <vector>

#include "reports/study/study_info.h"
#include "reports/tables/stored_runs.h"

namespace gcsim {

std::vector<RunRow> locked_runs(RunRows runs);

// "from collection 18". There is at least one run.
std::string from_which_collection(RunRows locked);

// It locked in with next to no room in the old generation, so the promotion average is not the first to blame.
bool is_locked_by_full_heap(const RunRow& run);

// Follows a count of those among them that lock in: " In 2 of those, ..."; or nothing.
std::string those_with_full_heap(RunRows runs);

// Follows "in run 3, " or the like.
std::string why_locked(const RunRow& run);

// " It locked into full collections", from when and why; or nothing.
std::string lock_in_of(const RunRow& run);

// A paragraph on those of several runs that locked in, if any did. They are of one JDK.
std::optional<std::string> lock_ins_among(const StudyInfo& study, RunRows runs);

}  // namespace gcsim
