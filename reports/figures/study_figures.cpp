#include "reports/figures/study_figures.h"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "model/jvm/hotspot_collectors.h"
#include "reports/figures/foot_notes.h"
#include "reports/figures/run_panels.h"
#include "reports/figures/setting_names.h"
#include "reports/figures/shown_runs.h"
#include "reports/figures/sweep_panels.h"
#include "reports/study/origin_note.h"
#include "reports/tables/runs_view.h"
#include "reports/tables/table_names.h"
#include "reports/text/readable.h"

namespace gcsim {
namespace {

struct SweepFigure {
  std::string_view name;
  std::string_view title;
  std::vector<Panel> (*panels)(const StudyInfo&, const CsvTable& runs);
  std::string_view caption;
};

constexpr std::array kSweepFigures{
    SweepFigure{"map", "Where full collections take over", map_panels,
                "Each tile is shaded by what happens at its setting."},
    SweepFigure{"sweep", "Collections and pauses by setting", sweep_panels,
                "Means of the runs that completed, with 95% confidence intervals where they differ."},
    SweepFigure{"promotion-causes", "Why objects reached the old generation", promotion_cause_panels,
                "They reached the tenuring threshold, found no room in a survivor space, or were allocated there. "
                "Buffer waste is the filler between them."},
};

// A panel for each run that is shown.
struct RunFigure {
  std::string_view name;
  std::string_view title;
  std::string_view table;
  std::optional<Panel> (*panel)(const CsvRow& run, std::span<const CsvRow> rows);
  std::string_view caption;
};

// A comparison has this one for each collector. It has each of the others for the first collector that fills it.
constexpr std::string_view kPromotion = "promotion";

// Those of one table stand together, so that it is read once.
constexpr std::array kRunFigures{
    RunFigure{kPromotion, "Promotion against room", "collections.csv", promotion_panel, "After each collection."},
    RunFigure{"heap", "Heap occupancy", "collections.csv", heap_panel,
              "Before and after each collection. The committed size leaves out the empty survivor space."},
    RunFigure{"tlab-waste", "TLAB waste", "collections.csv", tlab_waste_panel,
              "The share of eden that threads took and did not use, before each collection."},
    RunFigure{"pauses", "Pauses", "pauses.csv", pauses_panel, "Each stop of the program, by kind."},
    RunFigure{"mmu", "Mutator utilisation", "pauses.csv", utilization_panel,
              "The program's least share of any window of that length (MMU), and of any at least that long (BMU)."},
    RunFigure{"cycles", "CMS cycles", "cycles.csv", cycles_panel, "Each cycle's length."},
    RunFigure{"references", "Reference processing", "references.csv", references_panel,
              "By kind and phase, with the bytes that were traced for each kind."},
    RunFigure{"workers", "GC workers", "workers.csv", workers_panel,
              "The collection or cycle whose phases with several workers take longest, with its phases end to end. "
              "Within a phase, a worker's times are added up by kind."},
};

constexpr std::array kOpenLoopFigures{
    RunFigure{
        "averages", "Each average on one promotion series", kAveragesFile, averages_panel,
        "The padded average that each weight or estimator makes of the same samples. GCStats and CMSGCStats give "
        "the same line. Where it is above the next collection's room, that collection is refused, unless all that "
        "is young would fit."},
};

std::string name_for(CollectorKind collector) { return fmt::format("{}-{}", kPromotion, collector->name); }

std::string panel_title(const RunGroup& group, const CsvRow& run, std::string_view detail) {
  std::string title = setting_name(run, group.axes);
  const auto append = [&](std::string_view words) {
    if (!words.empty()) title += fmt::format("{}{}", title.empty() ? "" : ": ", words);
  };
  const auto same_setting = [&](const CsvRow& other) { return other.text("setting") == run.text("setting"); };
  if (std::ranges::count_if(group.runs, same_setting) > 1) append(fmt::format("run {}", run.text("run")));
  append(detail);
  return title;
}

std::string outcome_of(const CsvRow& run) {
  if (!completed(run)) return "out of memory";
  return counted(run.whole("full_collections"), "full collection") + (run.whole("locked_in") != 0 ? ", locked in" : "");
}

// Figures with nothing to show are left out.
std::vector<Figure> figures_of(std::span<const RunFigure> declared, const RunGroup& group,
                               const std::filesystem::path& folder) {
  std::vector<Figure> figures;
  for (const RunFigure& each : declared) {
    figures.push_back({std::string(each.name), std::string(each.title), std::string(each.caption)});
  }
  std::vector<std::vector<CsvRow>> shown(declared.size());
  for (const CsvRow& run : group.runs) {
    std::optional<CsvTable> table;
    for (std::size_t i = 0; i < declared.size(); ++i) {
      if (!std::filesystem::exists(folder / declared[i].table)) continue;
      if (i == 0 || declared[i].table != declared[i - 1].table)
        table.emplace(folder / declared[i].table, run.whole("run"));
      if (!table || table->rows().empty()) continue;
      std::optional<Panel> panel = declared[i].panel(run, table->rows());
      if (!panel) continue;
      panel->title = panel_title(group, run, declared[i].name == kPromotion ? outcome_of(run) : panel->title);
      // A lone panel can afford to be taller.
      if (group.runs.size() == 1 && panel->y.categories.empty()) panel->height = std::max(panel->height, 100.0);
      figures[i].panels.push_back(std::move(*panel));
      shown[i].push_back(run);
    }
  }
  for (std::size_t i = 0; i < figures.size(); ++i) {
    if (!shown[i].empty()) figures[i].notes.push_back(note_on_runs(shown[i], group.common_axes));
  }
  std::erase_if(figures, [](const Figure& figure) { return figure.panels.empty(); });
  return figures;
}

std::vector<Figure> run_figures(std::span<const RunGroup> groups, bool by_collector,
                                const std::filesystem::path& folder) {
  std::vector<Figure> figures;
  std::vector<RunFigure> wanted(kRunFigures.begin(), kRunFigures.end());
  for (const RunGroup& group : groups) {
    for (Figure& figure : figures_of(wanted, group, folder)) {
      if (figure.name != kPromotion) {
        std::erase_if(wanted, [&](const RunFigure& each) { return each.name == figure.name; });
      } else if (by_collector) {
        figure.name = name_for(collector_of(group.runs.front()));
        figure.title += fmt::format(" under {}", collector_of(group.runs.front())->title);
      }
      figures.push_back(std::move(figure));
    }
  }
  return figures;
}

// A comparison has one series, of a run that need not be among those shown. Logs have one each.
std::vector<Figure> open_loop_figures(const StudyInfo& study, const CsvTable& runs, const RunGroup& shown,
                                      const std::filesystem::path& folder) {
  if (study.weights.empty()) return {};
  if (study.kind != StudyKind::compare) return figures_of(kOpenLoopFigures, shown, folder);
  const CsvTable scores(folder / kOpenLoopFile);
  if (scores.rows().empty()) return {};
  const std::array series_run{scores.rows().front().whole("run")};
  std::vector<Figure> figures = figures_of(kOpenLoopFigures, choose_runs(study, runs, series_run).front(), folder);
  for (Figure& figure : figures) figure.panels.front().title.insert(0, "Samples of ");
  return figures;
}

std::string whole_caption(const Figure& figure) {
  std::vector<std::string> sentences{figure.caption};
  for (const Panel& panel : figure.panels)
    sentences.insert(sentences.end(), panel.caption.begin(), panel.caption.end());
  return joined_once(sentences);
}

}  // namespace

std::vector<Figure> study_figures(const StudyInfo& study, const std::filesystem::path& folder, const CsvTable& runs,
                                  std::span<const std::uint64_t> asked_runs) {
  const std::vector<RunGroup> groups = choose_runs(study, runs, asked_runs);
  if (groups.empty()) return {};
  std::vector<Figure> figures;
  for (const SweepFigure& each : kSweepFigures) {
    Figure figure{std::string(each.name), std::string(each.title), std::string(each.caption), each.panels(study, runs)};
    if (!figure.panels.empty()) figures.push_back(std::move(figure));
  }
  const bool is_comparison = study.kind == StudyKind::compare;
  std::ranges::move(open_loop_figures(study, runs, groups.front(), folder), std::back_inserter(figures));
  std::ranges::move(run_figures(groups, is_comparison && asked_runs.empty(), folder), std::back_inserter(figures));

  for (Figure& figure : figures) {
    figure.caption = whole_caption(figure);
    figure.notes.push_back(origin_note(study));
  }

  // A figure of single runs would show one corner of a comparison that has further axes.
  const bool has_corners = is_comparison && group_by(settings_in(runs), context_axes(study)).size() > 1;
  const bool about_lock_in = is_comparison || SettingRuns{runs.rows()}.locked_in() > 0;
  const auto is_lead = [&](const Figure& figure) {
    if (has_corners) return figure.name == "map";
    if (!about_lock_in) return study.axes.empty() && figure.name == "heap";
    return figure.name == kPromotion || figure.name == name_for(collector_of(groups.front().runs.front()));
  };
  std::stable_partition(figures.begin(), figures.end(), is_lead);
  return figures;
}

std::vector<std::string> study_figure_names() {
  std::vector<std::string> names{name_for(kSerial), name_for(kParallel), name_for(kCms)};
  const auto add = [&](const auto& declared) {
    for (const auto& each : declared) names.emplace_back(each.name);
  };
  add(kSweepFigures);
  add(kRunFigures);
  add(kOpenLoopFigures);
  return names;
}

std::vector<std::string> tables_of_run_figures() {
  std::vector<std::string> tables;
  for (const RunFigure& each : kRunFigures) {
    if (tables.empty() || tables.back() != each.table) tables.emplace_back(each.table);
  }
  return tables;
}

}  // namespace gcsim
