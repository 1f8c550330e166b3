#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "reports/study/study_info.h"
#include "reports/tables/stored_runs.h"

namespace gcsim {

// What a study of one question, such as the weight's, adds to the general findings.
struct AddedFindings {
  // For a run that has a paragraph of its own: a lone one, or a log's. Each sentence begins with a blank.
  struct OnRun {
    std::string on_full_collections;  // Follows their count.
    bool says_old_is_full = false;
    std::string last;
    std::vector<std::string> paragraphs;  // Follow that of the run.
  };

  std::vector<std::string> summary;  // In place of the general one, unless it is empty.
  std::map<std::uint64_t, OnRun> on_runs;
  std::vector<std::string> paragraphs;  // Follow the summary.

  [[nodiscard]] OnRun on(const RunRow& run) const;
};

// What the runs show, in a few plain paragraphs, the most important first. The first sentence is about the whole
// study. They hold users' text, and not the study's caveats. There is at least one run.
std::vector<std::string> findings(const StudyInfo& study, RunRows runs, const AddedFindings& added);

}  // namespace gcsim
