#include "sim/studies/tune/trade_figure.h"

#include <algorithm>

#include "reports/study/accuracy.h"
#include "reports/text/readable.h"

namespace gcsim {
namespace {

// A column, as an axis of the figure.
struct Dimension {
  GoalColumn column;
  std::string label;
  double unit;
};

class TradePanels {
 public:
  explicit TradePanels(const Tuning& tuning) : tuning_(tuning) {
    // The worst settings would squeeze the rest into a corner.
    const auto is_near = [&](const TriedRun& run) {
      return std::ranges::all_of(std::array{total_.column, longest_.column, heap_.column}, [&](GoalColumn column) {
        return column.of(run) <= 2 * std::max(column.of(tuning.given.run), column.of(tuning.answer.run));
      });
    };
    std::ranges::copy_if(tuning.tried, std::back_inserter(near_), is_near);
  }

  [[nodiscard]] std::vector<Panel> all() const {
    return {panel(longest_, total_), panel(heap_, total_), panel(heap_, longest_)};
  }
  [[nodiscard]] std::size_t left_out() const { return tuning_.tried.size() - near_.size(); }

 private:
  static std::vector<Point> points(std::span<const TriedRun> runs, const Dimension& x, const Dimension& y) {
    std::vector<Point> points;
    for (const TriedRun& run : runs) {
      if (run.completed()) points.push_back({x.column.of(run) / x.unit, y.column.of(run) / y.unit});
    }
    std::ranges::stable_sort(points, {}, &Point::x);
    return points;
  }

  [[nodiscard]] Panel panel(const Dimension& x, const Dimension& y) const {
    Panel panel{.x = {x.label}, .y = {y.label}, .height = 80};
    const bool by_heap = x.column.is_heap();
    if (!by_heap || tuning_.varies_heap)
      panel.curves.push_back({"Tried", Mark::points, Pen::grey, points(near_, x, y)});
    const auto add = [&](const char* title, Pen pen, const TunedSetting& setting, std::span<const TriedRun> on_heaps) {
      panel.curves.push_back(
          {title, Mark::line_and_points, pen, points(by_heap ? on_heaps : std::span(&setting.run, 1), x, y)});
    };
    add("Given", Pen::orange, tuning_.given, tuning_.given_by_heap);
    if (tuning_.changes_flags()) add("Tuned", Pen::blue, tuning_.answer, tuning_.answer_by_heap);
    std::erase_if(panel.curves, [](const Curve& curve) { return curve.points.empty(); });
    return panel;
  }

  const Tuning& tuning_;
  const Dimension total_{GoalColumn(kMeasures.pause_total), "All pauses (ms)", kNanosPerMillisecond};
  const Dimension longest_{GoalColumn(kMeasures.pause_max), "Longest pause (ms)", kNanosPerMillisecond};
  const Dimension heap_{GoalColumn::heap(), "Heap (MB)", kBytesPerMegabyte};
  std::vector<TriedRun> near_;
};

}  // namespace

Figure trade_figure(const Tuning& tuning) {
  const TradePanels panels(tuning);
  Figure figure{.name = std::string(kTradeFigure),
                .title = "Heap, total pause and longest pause",
                .caption = "Each point is a setting. The lines follow the given and the tuned flags to other heaps.",
                .panels = panels.all(),
                .shows_times = true};
  if (panels.left_out() > 0) {
    figure.notes.push_back("Not shown: " + counted(panels.left_out(), "setting") + " with over twice these figures.");
  }
  figure.notes.push_back(origin_with_times(tuning.study));
  if (const std::size_t count = tuning.study.caveats.size(); count > 0) {
    figure.notes.push_back("The answer has " + counted(count, "caveat") + '.');
  }
  return figure;
}

}  // namespace gcsim
