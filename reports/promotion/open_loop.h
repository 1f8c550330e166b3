#pragma once

#include <filesystem>
#include <string_view>

#include "reports/study/study_info.h"
#include "reports/tables/stored_runs.h"

namespace gcsim {

inline constexpr std::string_view kAveragesFile = "averages.csv";
inline constexpr std::string_view kOpenLoopFile = "open_loop.csv";

inline bool has_open_loop(const StudyInfo& study) { return !study.weights.empty(); }

// Works those two tables out from the folder's collections.csv.
void write_open_loop(const StudyInfo& study, RunRows runs, const std::filesystem::path& folder,
                     const TextSink& averages, const TextSink& scores);

}  // namespace gcsim
