#pragma once

// The findings of each kind of study. Each begins with a sentence about the whole of it.

#include <span>
#include <string>
#include <vector>

#include "reports/study/study_info.h"
#include "reports/tables/csv.h"

namespace gcsim {

std::vector<std::string> findings_of_runs(const StudyInfo& study, const CsvTable& runs);
std::vector<std::string> findings_of_comparison(const StudyInfo& study, const CsvTable& runs);
std::vector<std::string> findings_of_logs(const CsvTable& runs, const CsvTable& scores);

// What a comparison's open loop says of one series' rows of open_loop.csv.
std::vector<std::string> findings_of_series(const StudyInfo& study, const CsvTable& runs,
                                            std::span<const CsvRow> scores);

}  // namespace gcsim
