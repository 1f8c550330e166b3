#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "reports/figures/study_figures.h"

namespace gcsim {

// Adds the map and the figures of the promotion average. Of a comparison it shows the cases that the weight affects
// most, with a group of runs for each collector, unless the user has chosen the runs.
void add_weight_figures(FigurePlan& plan, const StudyInfo& study, RunRows runs, const std::filesystem::path& folder,
                        bool runs_are_asked_for);

// Those names, and every name that these figures can have.
std::vector<std::string> with_weight_figure_names(const FigureNames& general);

}  // namespace gcsim
