#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "reports/study/study_info.h"
#include "reports/tables/stored_runs.h"

namespace gcsim {

inline constexpr std::size_t kMostLines = 40;  // Of a table on the terminal.
// Empty if it has room for so many.
std::string note_on_more_lines(std::size_t lines, std::string_view file);

// A study at a glance: a line for each setting, with the means of its runs.
std::string terminal_table(const StudyInfo& study, RunRows runs);

}  // namespace gcsim
