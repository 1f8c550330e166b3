#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "reports/figures/run_figures.h"
#include "reports/figures/sweep_panels.h"
#include "reports/study/study_info.h"

namespace gcsim {

// What to draw of a study. A study of one question, such as the weight's, amends the general plan.
struct FigurePlan {
  struct Group {
    RunGroup shown;
    std::vector<RunFigure> own_figures{};  // Each general figure shows only the first group that fills it.
  };

  // In the order of their figures.
  std::vector<Figure> before_settings{};
  ShownSettings settings;
  std::vector<Figure> before_runs{};
  std::vector<Group> groups;

  std::string lead;  // The name of a figure to put first.
};

// There is at least one run. The figures of single runs show those that are `asked` for, if any are.
FigurePlan plan_figures(const StudyInfo& study, RunRows runs, std::span<const std::uint64_t> asked);

// Those that the folder's tables have something for.
std::vector<Figure> make_figures(FigurePlan plan, const StudyInfo& study, RunRows runs,
                                 const std::filesystem::path& folder);

// Those that have a panel, each with its whole caption and a note on its origin.
std::vector<Figure> finished_figures(std::vector<Figure> figures, const StudyInfo& study);

// Of all the figures that a plan can have, in the order in which a manifest lists them.
struct FigureNames {
  std::vector<std::string> of_settings;
  std::vector<std::string> of_runs;
};
FigureNames general_figure_names();

// The files that its figures of single runs are drawn from.
std::vector<std::string> tables_of_run_figures();

}  // namespace gcsim
