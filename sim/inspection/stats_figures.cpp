#include "sim/inspection/stats_figures.h"

namespace gcsim {
namespace {

constexpr double kPanelHeight = 110;

// A curve of bytes and one of objects, as shares of all that was allocated. A row is a size and an ObjectCount.
template <class Row>
Panel shares_panel(PlotAxis x, PlotAxis y, Mark mark, const std::vector<Row>& rows, const ObjectCount& all) {
  Curve bytes{"bytes", mark, Pen::black};
  Curve objects{"objects", mark, Pen::orange};
  for (const auto& [size, count] : rows) {
    const Percentages share = count.share_of(all);
    bytes.points.push_back({as_number(size), share.bytes});
    objects.points.push_back({as_number(size), share.objects});
  }
  return {.x = std::move(x), .y = std::move(y), .curves = {bytes, objects}, .height = kPanelHeight};
}

Panel live_panel(const TraceStats& stats) {
  const bool large = stats.allocated.bytes >= kMiB;
  const auto in_units = [unit = large ? kMiB : kKiB](Bytes size) { return as_number(size) / as_number(unit); };
  Curve live;
  for (const LiveSample& sample : stats.live_samples) {
    live.points.push_back({in_units(sample.allocated), in_units(sample.live)});
  }
  return {.x = {large ? "Allocated (MB)" : "Allocated (KB)"},
          .y = {large ? "Live (MB)" : "Live (KB)"},
          .curves = {live},
          .height = kPanelHeight};
}

}  // namespace

std::vector<Figure> stats_figures(const TraceStats& stats) {
  if (stats.allocated.objects == 0) return {};
  const Panel live = live_panel(stats);
  const Panel survival = shares_panel({.label = "Age (bytes allocated)", .logarithmic = true},
                                      {.label = "Alive (%)", .max = 100}, Mark::line, stats.survival, stats.allocated);
  const Panel sizes = shares_panel({.label = "Size up to (bytes)", .logarithmic = true}, {"Share (%)"},
                                   Mark::line_and_points, stats.sizes, stats.allocated);
  return {{"trace-live", "Live bytes", "The bytes that are strongly reachable, as the program allocates.", {live}},
          {"trace-survival",
           "Survival",
           "The share of all that was allocated that reached each age, or the end.",
           {survival}},
          {"trace-sizes",
           "Object sizes",
           "All that was allocated, by the power of two that its size rounds up to.",
           {sizes}}};
}

}  // namespace gcsim
