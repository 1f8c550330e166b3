#include "reports/suite/suite_figures.h"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "reports/figures/points.h"
#include "reports/figures/thinning.h"
#include "reports/suite/ratio.h"
#include "reports/suite/suite_table.h"
#include "reports/suite/suite_words.h"
#include "reports/tables/setting_names.h"
#include "reports/text/to_number.h"

namespace gcsim {
namespace {

constexpr std::size_t kMostPanels = 6;
constexpr std::array kBarFills{Fill::medium, Fill::strong, Fill::light, Fill::dark, Fill::amber};

// The settings that a panel has room for.
std::vector<const SuiteSetting*> shown_settings(const SuiteGroup& group) {
  std::vector<const SuiteSetting*> shown;
  for (const std::size_t index : spread_indices(group.others.size(), kBarFills.size()))
    shown.push_back(group.others[index]);
  return shown;
}

Panel frame_of(const SuiteGroup& group, PlotAxis x, Extent baseline) {
  const std::string subject = setting_name(group.baseline->first, group.common_axes);
  Panel panel{
      .title = fmt::format("{}{}gainst {}", subject, subject.empty() ? "A" : ", a", group.name_of(*group.baseline)),
      .x = std::move(x),
      .y = {"Pause time, ratio"},
      .curves = {{"", Mark::line, Pen::grey, {{baseline.low, 1}, {baseline.high, 1}}}},
      .height = 78};
  if (group.others.size() > kBarFills.size()) {
    panel.notes.push_back(
        fmt::format("These are {} of {} settings; {} has all.", kBarFills.size(), group.others.size(), kSuiteFile));
  }
  const auto has_incomplete_run = [](const SuiteSetting* each) { return each->out_of_memory() > 0; };
  if (has_incomplete_run(group.baseline) || std::ranges::any_of(group.others, has_incomplete_run))
    panel.notes.emplace_back(kIncompleteRunsRule);
  return panel;
}

// Bars start from 1, so that their lengths are the changes.
Panel workload_bars(const Suite& suite, const SuiteGroup& group) {
  constexpr double kGroupWidth = 0.8;
  const auto last = static_cast<double>(suite.workloads.size());
  Panel panel = frame_of(group, {.label = "Workload", .categories = suite.workloads}, {-0.5, last + 0.5});
  panel.x.categories.emplace_back("geomean");
  const std::vector<const SuiteSetting*> shown = shown_settings(group);
  const double width = kGroupWidth / static_cast<double>(shown.size());
  Curve intervals{"", Mark::points, Pen::black};
  for (const SuiteSetting* const setting : shown) {
    const double offset = width * static_cast<double>(panel.boxes.size()) - kGroupWidth / 2;
    Boxes bars{group.name_of(*setting), kBarFills[panel.boxes.size()]};
    const auto add_bar = [&](double place, const Estimate& ratio) {
      if (!ratio.mean) return;
      bars.boxes.push_back(
          {{place + offset, place + offset + width}, Extent{std::min(*ratio.mean, 1.0), std::max(*ratio.mean, 1.0)}});
    };
    for (std::size_t i = 0; i < suite.workloads.size(); ++i) {
      add_bar(static_cast<double>(i), pauses_where(*setting, &SuiteCase::workload, suite.workloads[i]));
    }
    const Estimate all = ratio_of(setting->cases, kMeasures.pause_total).geomean;
    add_bar(last, all);
    if (const std::optional<Point> point = point_at(last + offset + width / 2, all)) intervals.points.push_back(*point);
    if (bars.boxes.size() <= suite.workloads.size())
      panel.notes.emplace_back("Some workloads have no ratio and no bar.");
    panel.boxes.push_back(std::move(bars));
  }
  panel.curves.push_back(std::move(intervals));
  return panel;
}

Panel heap_factor_curves(const Suite& suite, const SuiteGroup& group) {
  std::vector<double> factors;
  for (const std::string& factor : suite.heap_factors) factors.push_back(to_number<double>(factor).value_or(0));
  const auto [least, most] = std::ranges::minmax(factors);
  const Extent range{least - (most - least) / 20, most + (most - least) / 20};
  Panel panel = frame_of(group, {.label = "Heap size over the minimum", .min = range.low, .max = range.high}, range);
  for (const SuiteSetting* const setting : shown_settings(group)) {
    Curve curve{group.name_of(*setting), Mark::line_and_points, nth_pen(panel.curves.size() - 1)};
    for (std::size_t i = 0; i < factors.size(); ++i) {
      const Estimate ratio = pauses_where(*setting, &SuiteCase::heap_factor, suite.heap_factors[i]);
      if (const std::optional<Point> point = point_at(factors[i], ratio)) curve.points.push_back(*point);
    }
    std::ranges::sort(curve.points, {}, &Point::x);
    panel.curves.push_back(std::move(curve));
  }
  return panel;
}

// The range is that of the values. An interval over a few workloads can be far wider, and is cut off.
void fit_ratio_axis(Panel& panel) {
  constexpr double kWidestLinear = 5;
  constexpr double kIntervalRoom = 1.5;
  Extent values{0.95, 1.05};
  Extent intervals = values;
  for (const Boxes& bars : panel.boxes) {
    for (const Box& bar : bars.boxes) values = hull(values, bar.y.value_or(values));
  }
  for (const Curve& curve : panel.curves) {
    for (const Point& point : curve.points) {
      values = hull(values, {point.y, point.y});
      intervals = hull(intervals, point.error.value_or(intervals));
    }
  }
  const Extent room{values.low / kIntervalRoom, values.high * kIntervalRoom};
  if (intervals.low < room.low || intervals.high > room.high) panel.notes.emplace_back("Some intervals are cut off.");
  values = hull(values, {std::max(intervals.low, room.low), std::min(intervals.high, room.high)});
  panel.y.logarithmic = values.high > kWidestLinear;
  panel.y.min = values.low / 1.02;
  panel.y.max = values.high * 1.02;
}

struct SuiteFigure {
  std::string_view name;
  std::string_view title;
  std::string_view caption;
  Panel (*panel)(const Suite&, const SuiteGroup&);

  [[nodiscard]] std::string name_for(CollectorKind collector) const {
    return fmt::format("{}-{}", name, name_of(collector));
  }
};

constexpr SuiteFigure kBars{"suite", "Pause time by workload",
                            "Each bar is a geometric mean of ratios to the baseline, so below 1 is better. The last "
                            "bars are of all workloads, with 95% confidence intervals.",
                            workload_bars};
constexpr SuiteFigure kCurves{"heap-factor", "Pause time by heap size",
                              "Geometric means over the workloads of the ratio to the baseline in the same heap, with "
                              "95% confidence intervals. Below 1 is better.",
                              heap_factor_curves};

void add_figures(std::vector<Figure>& figures, const SuiteFigure& kind, const Suite& suite) {
  for (const CollectorKind collector : collectors()) {
    std::vector<SuiteGroup> groups = suite.groups();
    std::erase_if(groups, [&](const SuiteGroup& group) { return group.baseline->first.collector() != collector; });
    if (groups.empty()) continue;
    Figure& figure = figures.emplace_back(Figure{.name = kind.name_for(collector),
                                                 .title = fmt::format("{}, beside {}", kind.title, collector->title),
                                                 .caption = std::string(kind.caption),
                                                 .shows_times = true});
    const auto keeps_collector = [](const SuiteGroup& group) {
      return std::ranges::count(group.varied_axes, collector_axis()) == 0;
    };
    if (std::ranges::all_of(groups, keeps_collector))
      figure.title = fmt::format("{} under {}", kind.title, collector->title);
    for (const std::size_t index : spread_indices(groups.size(), kMostPanels))
      fit_ratio_axis(figure.panels.emplace_back(kind.panel(suite, groups[index])));
    const bool is_logarithmic =
        std::ranges::any_of(figure.panels, [](const Panel& each) { return each.y.logarithmic; });
    for (Panel& panel : figure.panels) panel.y.logarithmic = is_logarithmic;
    if (groups.size() > kMostPanels)
      figure.notes.push_back(
          fmt::format("These are {} of {} baselines; {} has all.", kMostPanels, groups.size(), kSuiteFile));
  }
}

}  // namespace

std::vector<Figure> suite_figures(const Suite& suite) {
  std::vector<Figure> figures;
  add_figures(figures, kBars, suite);
  if (suite.heap_factors.size() > 1) add_figures(figures, kCurves, suite);
  return figures;
}

std::vector<std::string> suite_figure_names() {
  std::vector<std::string> names;
  for (const SuiteFigure& kind : {kBars, kCurves}) {
    for (const CollectorKind collector : collectors()) names.push_back(kind.name_for(collector));
  }
  return names;
}

}  // namespace gcsim
