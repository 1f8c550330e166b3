#include "reports/figures/run_figures.h"

#include <algorithm>

#include <fmt/format.h>

#include "reports/figures/run_panels.h"
#include "reports/figures/shown_runs.h"
#include "reports/tables/setting_names.h"

namespace gcsim {
namespace {

std::string panel_title(const RunGroup& group, const RunRow& run, std::string_view detail) {
  std::string title = setting_name(run, group.axes);
  const auto append = [&](std::string_view words) {
    if (!words.empty()) title += fmt::format("{}{}", title.empty() ? "" : ": ", words);
  };
  const auto same_setting = [&](const RunRow& other) { return other[kRuns.setting] == run[kRuns.setting]; };
  if (std::ranges::count_if(group.runs, same_setting) > 1) append(fmt::format("run {}", run.run()));
  append(detail);
  return title;
}

Figure of_times(Figure frame) {
  frame.shows_times = true;
  return frame;
}

}  // namespace

std::vector<RunFigure> general_run_figures() {
  return {
      {{"heap", "Heap occupancy",
        "Before and after each collection. The committed size leaves out the empty survivor space."},
       kCollections,
       heap_panel},
      {{"regions", "Regions by kind", "As each collection found them, drawn over the time since the one before."},
       kCollections,
       regions_panel},
      {{"marking-threshold", "The threshold for marking",
        "After each collection. Once the old and humongous regions are above the threshold, which HotSpot calls IHOP, "
        "the next young pause starts a cycle, unless the last one's mixed pauses are still to come."},
       kCollections,
       marking_threshold_panel},
      {of_times({"predictions", "Predicted and actual pauses",
                 "What G1 expected of each young or mixed pause, margin included, and what that took."}),
       kCollections, predictions_panel},
      {{"tlab-waste", "TLAB waste", "The share of eden that threads took and did not use, before each collection."},
       kCollections,
       tlab_waste_panel},
      {of_times({"pauses", "Pauses", "Each stop of the program, by kind."}), kPauses, pauses_panel},
      {of_times({"mmu", "Mutator utilisation",
                 "The program's least share of any window of that length (MMU), and of any at least that long (BMU)."}),
       kPauses, utilization_panel},
      {of_times({"cycles", "Concurrent cycles", "Each cycle's length."}), kCycles, cycles_panel},
      {of_times(
           {"references", "Reference processing", "By kind and phase, with the bytes that were traced for each kind."}),
       kReferences, references_panel},
      {of_times({"workers", "GC workers",
                 "The collection or cycle whose phases with several workers take longest, with its phases end to end. "
                 "Within a phase, a worker's times are added up by kind."}),
       kWorkers, workers_panel},
  };
}

std::vector<Figure> figures_of(std::span<const RunFigure> declared, const RunGroup& group, RunRows all_runs,
                               const std::filesystem::path& folder) {
  std::vector<Figure> figures;
  for (const RunFigure& each : declared) figures.push_back(each.frame);
  std::vector<std::vector<RunRow>> shown(declared.size());
  for (const RunRow& run : group.runs) {
    RowsOfRun rows(folder, run.run());
    for (std::size_t i = 0; i < declared.size(); ++i) {
      std::optional<Panel> panel = declared[i].panel(run, rows);
      if (!panel) continue;
      panel->title = panel_title(group, run, panel->title);
      // A lone panel can afford to be taller.
      if (group.runs.size() == 1 && panel->y.categories.empty()) panel->height = std::max(panel->height, 100.0);
      figures[i].panels.push_back(std::move(*panel));
      shown[i].push_back(run);
    }
  }
  for (std::size_t i = 0; i < figures.size(); ++i) {
    if (!shown[i].empty()) figures[i].notes.push_back(note_on_runs(shown[i], all_runs, group.common_axes));
  }
  std::erase_if(figures, [](const Figure& figure) { return figure.panels.empty(); });
  return figures;
}

}  // namespace gcsim
