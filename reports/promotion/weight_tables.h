#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

#include "reports/page/display_table.h"
#include "reports/study/study_info.h"
#include "reports/tables/stored_runs.h"

namespace gcsim {

inline constexpr std::string_view kOpenLoopTableName = "open-loop";

// Adds the open loop's table, if the study has one, and gives a comparison's weight its heading in the others.
void add_weight_tables(std::vector<DisplayTable>& tables, const StudyInfo& study, RunRows runs,
                       const std::filesystem::path& folder);

}  // namespace gcsim
