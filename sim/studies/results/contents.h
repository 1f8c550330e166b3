#pragma once

// What a study's results hold. Here alone the weight study's part is added to what any study has.

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "reports/figures/figure.h"
#include "reports/page/display_table.h"
#include "reports/study/study_info.h"
#include "reports/tables/stored_runs.h"

namespace gcsim {

// The tables that the study has beside runs.csv, summary.csv and those that its runs write.
std::vector<std::string> added_tables(const StudyInfo& study);
// Works those and summary.csv out from the folder's other tables.
void write_derived_tables(const StudyInfo& study, const std::filesystem::path& folder);

std::vector<std::string> study_findings(const StudyInfo& study, RunRows runs, const std::filesystem::path& folder);
// For the terminal: tables, findings and their origin. Of a large suite it has only the ratios, and ends in the advice.
std::string study_at_a_glance(const StudyInfo& study, RunRows runs, const std::filesystem::path& folder);
std::string study_accuracy(const StudyInfo& study);

// The most telling comes first. Those of single runs show the runs that are `asked` for, if any are.
std::vector<Figure> study_figures(const StudyInfo& study, RunRows runs, const std::filesystem::path& folder,
                                  std::span<const std::uint64_t> asked = {});
std::vector<DisplayTable> study_tables(const StudyInfo& study, RunRows runs, const std::filesystem::path& folder);

// Every name that one of those can have.
std::vector<std::string> study_figure_names();
std::vector<std::string> study_table_names();

// docs/columns.md
std::string columns_page();

}  // namespace gcsim
