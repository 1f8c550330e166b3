#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "reports/figures/figure.h"
#include "reports/study/study_info.h"
#include "reports/tables/csv.h"

namespace gcsim {

// The figures that a results folder's tables have something for, the most telling first. Those that show single runs
// show `asked_runs`, if there are any.
std::vector<Figure> study_figures(const StudyInfo& study, const std::filesystem::path& folder, const CsvTable& runs,
                                  std::span<const std::uint64_t> asked_runs = {});

// Every name that one of them can have.
std::vector<std::string> study_figure_names();

// The files that the figures of single runs are drawn from.
std::vector<std::string> tables_of_run_figures();

}  // namespace gcsim
