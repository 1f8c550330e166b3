#pragma once

// A suite's ratios, as tables for people.

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "reports/page/display_table.h"
#include "reports/suite/suite.h"

namespace gcsim {

inline constexpr std::array<std::string_view, 4> kRatioTableNames{"suite", "suite-measures", "suite-ratios",
                                                                  "suite-workloads"};

// These take a suite that has at least one group.
std::vector<DisplayTable> ratio_tables(const Suite& suite, const StudyInfo& study);
std::string terminal_ratios(const Suite& suite);

}  // namespace gcsim
