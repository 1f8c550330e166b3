#include "reports/promotion/weight_figures.h"

#include <algorithm>
#include <array>
#include <functional>
#include <iterator>

#include <fmt/format.h>

#include "reports/figures/shown_runs.h"
#include "reports/figures/sweep_panels.h"
#include "reports/promotion/average_panels.h"
#include "reports/promotion/map_panels.h"
#include "reports/promotion/open_loop.h"
#include "reports/promotion/weight_cases.h"
#include "reports/tables/jdk_cases.h"
#include "reports/tables/setting_names.h"

namespace gcsim {
namespace {

Figure map_frame() {
  return {"map", "Where full collections take over", "Each tile is shaded by what happens at its setting."};
}

RunFigure promotion_figure(std::optional<CollectorKind> collector = std::nullopt) {
  Figure frame{"promotion", "Promotion against room", "After each collection."};
  if (collector) {
    frame.name += fmt::format("-{}", name_of(*collector));
    frame.title += fmt::format(" under {}", (*collector)->title);
  }
  return {frame, kCollections, promotion_panel};
}

Figure averages_frame() {
  return {"averages", "Each average on one promotion series",
          "The padded average that each weight or estimator makes of the same samples. AdaptiveSizePolicyWeight and "
          "CMSExpAvgFactor give "
          "the same line. Where it is above the next collection's room, that collection is refused, unless all that "
          "is young would fit."};
}

RunFigure averages_figure(const StudyInfo& study) {
  return {averages_frame(), kCollections, std::bind_front(averages_panel, std::cref(study))};
}

Figure jdks_frame(CollectorKind collector) {
  return {fmt::format("jdks-{}", name_of(collector)), fmt::format("{} on each JDK", collector->title),
          std::string(kAboutMeans)};
}

// The settings are one collector's.
Figure jdks_figure(const std::vector<SettingRuns>& settings, const ShownSettings& all) {
  const CollectorKind collector = settings.front().first().collector();
  const std::string context = fmt::format("{}{}{}", collector->title, all.context.empty() ? "" : " ", all.context);
  Figure figure = jdks_frame(collector);
  figure.panels = sweep_panels({settings, {jdk_axis(), std::string(kWeightAxis)}, all.all_settings, context, all.rank});
  return figure;
}

// Of several JDKs, one run each, at the weight at which they differ most.
std::vector<RunRow> runs_of_collector(const StudyInfo& study, std::span<const SettingRuns> settings) {
  const std::vector<JdkCase> cases = jdk_cases(study, settings);
  return runs_to_show(cases.empty() ? settings : most_telling(cases));
}

// A comparison's further axes are left to the map, and held where its findings hold them.
void show_cases(FigurePlan& plan, const StudyInfo& study, bool runs_are_asked_for) {
  std::vector<SettingRuns> shown;
  for (const WeightCase& weights : most_affected_cases(study, plan.settings.settings))
    shown.insert(shown.end(), weights.begin(), weights.end());
  std::vector<std::string> varied{collector_axis(), jdk_axis(), std::string(kWeightAxis)};
  if (std::ranges::count(study.axes, jdk_axis()) == 0) std::erase(varied, jdk_axis());
  const std::vector<std::string> beside_weight(varied.begin(), varied.end() - 1);
  const std::vector<std::string> held = context_axes(study);
  plan.settings.settings.clear();
  plan.settings.axes = varied;
  if (!held.empty()) plan.settings.context = "at " + setting_name(shown.front().first(), held);
  if (!runs_are_asked_for) plan.groups.clear();
  for (const std::vector<SettingRuns>& settings : group_by(shown, {&collector_axis(), 1})) {
    const CollectorKind collector = settings.front().first().collector();
    const std::vector<std::vector<SettingRuns>> jdks = group_by(settings, beside_weight);
    // The figures of all collectors have no room for more than one JDK of each.
    std::ranges::copy(jdks.front(), std::back_inserter(plan.settings.settings));
    if (jdks.size() > 1) plan.before_settings.push_back(jdks_figure(settings, plan.settings));
    if (!runs_are_asked_for)
      plan.groups.push_back({{runs_of_collector(study, settings), varied, held}, {promotion_figure(collector)}});
  }
}

// A comparison has one series, of a run that need not be among those shown.
std::vector<Figure> open_loop_figures(const StudyInfo& study, RunRows runs, const std::filesystem::path& folder) {
  const std::array declared{averages_figure(study)};
  const StoredTable scores(kScores, folder);
  if (scores.rows().empty()) return {};
  const std::array series_run{scores.rows().front().get(kScores.run)};
  std::vector<Figure> figures = figures_of(declared, {asked_runs(runs, series_run), study.axes}, runs, folder);
  for (Figure& figure : figures) figure.panels.front().title.insert(0, "Samples of ");
  return figures;
}

}  // namespace

void add_weight_figures(FigurePlan& plan, const StudyInfo& study, RunRows runs, const std::filesystem::path& folder,
                        bool runs_are_asked_for) {
  const bool is_comparison = study.kind == StudyKind::compare;
  plan.before_settings.emplace_back(map_frame()).panels = map_panels(study, runs);
  plan.settings.rank = rank_weights_first;
  // Each log has its own series.
  if (has_open_loop(study) && !is_comparison) plan.groups.front().own_figures.push_back(averages_figure(study));
  plan.groups.front().own_figures.push_back(promotion_figure());
  if (is_comparison) show_cases(plan, study, runs_are_asked_for);
  if (has_open_loop(study) && is_comparison) plan.before_runs = open_loop_figures(study, runs, folder);

  // A figure of single runs would show one corner of a comparison that has further axes, or several JDKs.
  if (is_comparison && (study.jdks.size() > 1 || group_by(settings_in(runs), context_axes(study)).size() > 1)) {
    plan.lead = map_frame().name;
  } else if (is_comparison || SettingRuns{runs}.locked_in() > 0) {
    plan.lead = plan.groups.front().own_figures.back().frame.name;
  }
}

std::vector<std::string> with_weight_figure_names(const FigureNames& general) {
  std::vector<std::string> names;
  for (const CollectorKind collector : collectors()) {
    if (collector->promotion_policy != nullptr) names.push_back(promotion_figure(collector).frame.name);
  }
  names.push_back(map_frame().name);
  for (const CollectorKind collector : collectors()) {
    if (weight_flag_of(collector) != nullptr) names.push_back(jdks_frame(collector).name);
  }
  names.insert(names.end(), general.of_settings.begin(), general.of_settings.end());
  names.push_back(promotion_figure().frame.name);
  names.insert(names.end(), general.of_runs.begin(), general.of_runs.end());
  names.push_back(averages_frame().name);
  return names;
}

}  // namespace gcsim
