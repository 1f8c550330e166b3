#include "reports/figures/sweep_panels.h"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "reports/figures/points.h"
#include "reports/figures/setting_grid.h"
#include "reports/figures/stacked_bars.h"
#include "reports/figures/thinning.h"
#include "reports/tables/setting_names.h"
#include "reports/tables/table_names.h"
#include "reports/tables/waste_by_group.h"
#include "reports/text/to_number.h"

namespace gcsim {
namespace {

constexpr std::size_t kMostBars = 16;
constexpr std::size_t kMostCurves = 5;
constexpr std::size_t kMostSymbols = 25;

struct PlottedMeasure {
  const AnyMeasure& values;
  std::string_view label;
  double unit;

  [[nodiscard]] bool is_count() const { return std::holds_alternative<std::uint64_t>(values.zero); }
  [[nodiscard]] std::optional<Point> at(double x, const SettingRuns& setting) const {
    return point_at(x, setting.estimate(values), unit);
  }
};

std::vector<std::string> notes_on(const ShownSettings& selection, std::size_t shown) {
  std::vector<std::string> notes;
  if (shown < selection.all_settings) {
    notes.push_back(
        fmt::format("These are {} of {} settings; {} has all.", shown, selection.all_settings, kSummaryFile));
  }
  if (std::ranges::any_of(selection.settings, &SettingRuns::out_of_memory)) {
    notes.emplace_back("Runs that ran out of memory are left out.");
  }
  return notes;
}

// The first of a figure of bars says which settings they are.
Panel as_first_panel(Panel bars, const ShownSettings& selection) {
  const bool has_context = !selection.context.empty() || selection.axes.empty();
  bars.title = has_context ? selection.context : "by " + axis_names(selection.settings.front().first(), selection.axes);
  bars.notes = notes_on(selection, std::min(selection.settings.size(), kMostBars));
  return bars;
}

// A missing bar must not pass for one of length 0.
std::string bar_name(const SettingRuns& setting, std::span<const std::string> axes) {
  return axis_values(setting.first(), axes) +
         (setting.out_of_memory() == setting.runs.size() ? " (out of memory)" : "");
}

// Of the values, if all are numbers.
std::vector<double> places_of(std::span<const std::string> values) {
  std::vector<double> places;
  for (const std::string& value : values) {
    const std::optional<double> place = to_number<double>(value);
    if (!place) return {};
    places.push_back(*place);
  }
  return places;
}

Panel curves_panel(const SettingGrid& grid, const PlottedMeasure& measure) {
  Panel panel{.x = {short_axis_name(first_run_of(grid.rows.front()), grid.column_axis)},
              .y = {std::string(measure.label)},
              .height = 66};
  panel.y.whole = measure.is_count();
  const std::vector<double> places = places_of(grid.columns);
  if (places.empty()) {
    panel.x.categories = grid.columns;
  } else {
    const auto [least, most] = std::ranges::minmax(places);
    panel.x.min = least - (most - least) / 30;
    panel.x.max = most + (most - least) / 30;
    panel.x.whole = most - least >= 1 && grid.columns.back().find('.') == std::string::npos;
    panel.x.ticks = places;
    std::ranges::sort(panel.x.ticks);
  }
  for (const std::size_t index : spread_indices(grid.rows.size(), kMostCurves)) {
    Curve curve{setting_name(first_run_of(grid.rows[index]), grid.row_axes),
                grid.columns.size() > kMostSymbols ? Mark::line : Mark::line_and_points, nth_pen(panel.curves.size())};
    for (const auto& [column, setting] : grid.rows[index]) {
      const double x = places.empty() ? static_cast<double>(column) : places[column];
      if (const std::optional<Point> point = measure.at(x, *setting)) curve.points.push_back(*point);
    }
    std::ranges::stable_sort(curve.points, {}, &Point::x);
    panel.curves.push_back(std::move(curve));
  }
  return panel;
}

Panel bars_panel(const ShownSettings& selection, const PlottedMeasure& measure) {
  const std::vector<SettingRuns>& settings = selection.settings;
  StackedBars rows(std::string(measure.label), {{"", Fill::medium}});
  Boxes intervals{"", Fill::dark};
  for (const std::size_t index : spread_indices(settings.size(), kMostBars)) {
    const auto row = static_cast<double>(rows.panel().y.categories.size());
    const Point point = measure.at(row, settings[index]).value_or(Point{});
    if (point.error) intervals.boxes.push_back({*point.error, Extent{row - 0.05, row + 0.05}});
    rows.add(bar_name(settings[index], selection.axes), std::array{point.y});
  }
  Panel panel = rows.panel();
  panel.x.whole = measure.is_count();
  panel.boxes.push_back(std::move(intervals));
  return panel;
}

// A panel for each measure that is not 0 throughout.
std::vector<Panel> panels_of(const ShownSettings& selection, std::initializer_list<PlottedMeasure> measures) {
  if (selection.settings.size() < 2 || selection.axes.empty()) return {};
  const SettingGrid grid(selection.axes, selection.settings, selection.rank);
  const bool as_curves = grid.is_crossed() && grid.columns.size() > 2 && grid.is_by_amount();
  const auto rises = [](const Curve& curve) { return peak_of(curve.points) > 0; };
  std::vector<Panel> panels;
  for (const PlottedMeasure& measure : measures) {
    Panel panel = as_curves ? curves_panel(grid, measure) : bars_panel(selection, measure);
    const bool shows = as_curves ? std::ranges::any_of(panel.curves, rises) : !panel.boxes.front().boxes.empty();
    if (shows) panels.push_back(std::move(panel));
  }
  if (panels.empty()) return {};
  Panel& first = panels.front();
  if (as_curves) {
    first.title = selection.context;
    first.notes = notes_on(selection, std::min(grid.rows.size(), kMostCurves) * grid.columns.size());
  } else {
    first = as_first_panel(std::move(first), selection);
  }
  return panels;
}

}  // namespace

std::vector<Panel> sweep_panels(const ShownSettings& selection) {
  return panels_of(selection, {{kMeasures.full_collections, "Full collections", 1},
                               {kMeasures.promotion_failures, "Failed promotions", 1},
                               {kMeasures.evacuation_failures, "Failed evacuations", 1},
                               {kMeasures.young_collections, "Young collections", 1},
                               {kMeasures.mixed_collections, "Mixed collections", 1},
                               {kMeasures.pause_total, "Pauses (s)", kNanosPerSecond}});
}

std::vector<Panel> tlab_sweep_panels(const ShownSettings& selection) {
  return panels_of(selection,
                   {{kMeasures.tlab_waste_percent, "Waste (% of eden)", 1}, {kMeasures.tlab_refills, "Refills", 1}});
}

std::vector<Panel> reference_sweep_panels(const ShownSettings& selection) {
  return panels_of(selection, {{kMeasures.reference_phase1, "Phase 1 (ms)", kNanosPerMillisecond},
                               {kMeasures.reference_phase2, "Phase 2 (ms)", kNanosPerMillisecond},
                               {kMeasures.reference_phase3, "Phase 3 (ms)", kNanosPerMillisecond},
                               {kMeasures.reference_phase4, "Phase 4 (ms)", kNanosPerMillisecond},
                               {kMeasures.soft_miss_percent, "Soft misses (%)", 1},
                               {kMeasures.finalizer_backlog_max, "Finalizer backlog", 1}});
}

std::vector<Panel> thread_group_panels(const ShownSettings& selection, const std::filesystem::path& folder) {
  constexpr std::array kFills{Fill::medium, Fill::strong, Fill::light, Fill::dark, Fill::pale};
  const WasteByGroup waste(folder);
  std::vector<Boxes> parts;
  for (std::size_t i = 0; i < std::min(waste.groups.size(), kFills.size()); ++i)
    parts.push_back({waste.groups[i], kFills[i]});
  if (waste.groups.size() > parts.size()) parts.back().title = "the rest";
  StackedBars bars("TLAB waste (MB)", parts);
  for (const std::size_t index : spread_indices(selection.settings.size(), kMostBars)) {
    const SettingRuns& setting = selection.settings[index];
    std::vector<double> lengths(parts.size());
    for (std::size_t i = 0; i < waste.groups.size(); ++i)
      lengths[std::min(i, parts.size() - 1)] += waste.of(waste.groups[i], setting).mean.value_or(0) / kBytesPerMegabyte;
    bars.add(bar_name(setting, selection.axes), lengths);
  }
  if (!bars.has_length()) return {};
  return {as_first_panel(bars.panel(), selection)};
}

std::vector<Panel> promotion_cause_panels(const ShownSettings& selection) {
  const std::vector<SettingRuns>& settings = selection.settings;
  StackedBars causes("Into the old generation (MB)", {{"aged", Fill::medium},
                                                      {"overflowed", Fill::strong},
                                                      {"pretenured", Fill::light},
                                                      {"buffer waste", Fill::pale}});
  StackedBars dead("Of that, dead when promoted (MB)", {{"", Fill::dark}});
  StackedBars died("Of that, dead by the next collection (MB)", {{"", Fill::dark}});
  for (const std::size_t index : spread_indices(settings.size(), kMostBars)) {
    const SettingRuns& setting = settings[index];
    const auto mean = [&](Measure<Bytes> measure) { return setting.mean(measure).value_or(0) / kBytesPerMegabyte; };
    const std::string name = bar_name(setting, selection.axes);
    causes.add(name, std::array{mean(kMeasures.promoted_aged), mean(kMeasures.promoted_overflowed),
                                mean(kMeasures.pretenured), mean(kMeasures.old_buffer_waste)});
    dead.add(name, std::array{mean(kMeasures.promoted_dead)});
    died.add(name, std::array{mean(kMeasures.died_after_promotion)});
  }
  if (!causes.has_length()) return {};
  std::vector<Panel> panels{as_first_panel(causes.panel(), selection)};
  if (dead.has_length()) panels.push_back(dead.panel());
  if (died.has_length()) panels.push_back(died.panel());
  return panels;
}

}  // namespace gcsim
