#pragma once

#include <array>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "reports/promotion/open_loop_tables.h"
#include "reports/study/study_info.h"
#include "reports/tables/stored_runs.h"

namespace gcsim {

inline constexpr std::string_view kAveragesFile = "averages.csv";
inline constexpr std::string_view kOpenLoopFile = "open_loop.csv";

// A log is replayed under these unless the user names others.
inline constexpr std::array kUsualWeights{10U, 50U, 90U};

inline bool has_open_loop(const StudyInfo& study) { return !study.weights.empty(); }

// The averages that a series is given to, HotSpot's first. They take the padding from `of_run`.
std::vector<CandidateAverage> candidate_averages(const StudyInfo& study, const Flags& of_run);

// A sentence on those of the study that are no candidates, if there are any.
std::optional<std::string> estimators_left_out(const StudyInfo& study);

// Counts of 0 would read as a verdict on a log that allows none.
inline bool is_left_out(const PromotionSeries& series, const StudyInfo& study) {
  return (series.points.empty() || series.lacks_history) && study.kind == StudyKind::log;
}

// Works those two tables out from the folder's collections.csv. `averages` may be null.
void write_open_loop(const StudyInfo& study, RunRows runs, const std::filesystem::path& folder,
                     const TextSink& averages, const TextSink& scores);

}  // namespace gcsim
