#include "reports/figures/study_figures.h"

#include <algorithm>
#include <array>

#include "reports/figures/foot_notes.h"
#include "reports/figures/shown_runs.h"
#include "reports/study/origin_note.h"

namespace gcsim {
namespace {

struct SweepFigure {
  std::string_view name;
  std::string_view title;
  std::vector<Panel> (*panels)(const ShownSettings&, const std::filesystem::path& folder);
  std::string_view caption;
  bool shows_times = false;
};

// For a figure that needs no table but runs.csv.
template <auto Panels>
std::vector<Panel> from_runs(const ShownSettings& settings, const std::filesystem::path& /*folder*/) {
  return Panels(settings);
}

constexpr std::array kSweepFigures{
    SweepFigure{"sweep", "Collections and pauses by setting", from_runs<sweep_panels>, kAboutMeans, true},
    SweepFigure{"promotion-causes", "Why objects reached the old generation", from_runs<promotion_cause_panels>,
                "They reached the tenuring threshold, found no room in a survivor space, or were allocated there. "
                "Buffer waste is the filler between them."},
    SweepFigure{"sweep-tlabs", "TLAB waste by setting", from_runs<tlab_sweep_panels>, kAboutMeans},
    SweepFigure{"thread-groups", "TLAB waste by thread group", thread_group_panels,
                "What each group's threads left unused in their allocation buffers."},
    SweepFigure{"sweep-references", "References by setting", from_runs<reference_sweep_panels>, kAboutMeans, true},
};

void add_run_figures(std::vector<Figure>& figures, std::span<const FigurePlan::Group> groups, RunRows runs,
                     const std::filesystem::path& folder) {
  std::vector<RunFigure> unfilled = general_run_figures();
  for (const FigurePlan::Group& group : groups) {
    std::vector<RunFigure> wanted = group.own_figures;
    wanted.insert(wanted.end(), unfilled.begin(), unfilled.end());
    for (Figure& figure : figures_of(wanted, group.shown, runs, folder)) {
      std::erase_if(unfilled, [&](const RunFigure& each) { return each.frame.name == figure.name; });
      figures.push_back(std::move(figure));
    }
  }
}

std::string whole_caption(const Figure& figure) {
  std::vector<std::string> sentences{figure.caption};
  for (const Panel& panel : figure.panels)
    sentences.insert(sentences.end(), panel.caption.begin(), panel.caption.end());
  return joined_once(sentences);
}

}  // namespace

FigurePlan plan_figures(const StudyInfo& study, RunRows runs, std::span<const std::uint64_t> asked) {
  const std::vector<SettingRuns> settings = settings_in(runs);
  const RunGroup shown{asked.empty() ? runs_to_show(settings) : asked_runs(runs, asked), naming_axes(study, runs)};
  return {.settings = {settings, study.axes, settings.size()},
          .groups = {{shown}},
          .lead = study.axes.empty() ? "heap" : ""};
}

std::vector<Figure> make_figures(FigurePlan plan, const StudyInfo& study, RunRows runs,
                                 const std::filesystem::path& folder) {
  std::vector<Figure> figures = std::move(plan.before_settings);
  for (const SweepFigure& each : kSweepFigures) {
    figures.push_back({std::string(each.name),
                       std::string(each.title),
                       std::string(each.caption),
                       each.panels(plan.settings, folder),
                       {},
                       each.shows_times});
  }
  std::ranges::move(plan.before_runs, std::back_inserter(figures));
  add_run_figures(figures, plan.groups, runs, folder);
  std::stable_partition(figures.begin(), figures.end(), [&](const Figure& figure) { return figure.name == plan.lead; });
  return finished_figures(std::move(figures), study);
}

std::vector<Figure> finished_figures(std::vector<Figure> figures, const StudyInfo& study) {
  std::erase_if(figures, [](const Figure& figure) { return figure.panels.empty(); });
  for (Figure& figure : figures) {
    figure.caption = whole_caption(figure);
    figure.notes.push_back(origin_note(study, figure.shows_times));
  }
  return figures;
}

FigureNames general_figure_names() {
  FigureNames names;
  for (const SweepFigure& each : kSweepFigures) names.of_settings.emplace_back(each.name);
  for (const RunFigure& each : general_run_figures()) names.of_runs.push_back(each.frame.name);
  return names;
}

std::vector<std::string> tables_of_run_figures() {
  std::vector<std::string> tables;
  for (const RunFigure& each : general_run_figures()) {
    if (tables.empty() || tables.back() != each.file) tables.push_back(each.file);
  }
  return tables;
}

}  // namespace gcsim
