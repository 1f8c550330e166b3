// The panels that show bytes.

#include <algorithm>

#include "reports/figures/points.h"
#include "reports/figures/run_panels.h"
#include "reports/figures/thinning.h"
#include "reports/text/readable.h"

namespace gcsim {
namespace {

using SizeColumn = Column<CollectionRecord, Bytes>;

// In MB, from its spaces, or else from a log's total.
std::optional<double> whole_heap(const CollectionRow& row, SizeColumn eden, SizeColumn survivor, SizeColumn old,
                                 SizeColumn total) {
  const std::optional<double> sum = sum_of(row, kBytesPerMegabyte, eden, survivor, old);
  return sum ? sum : megabytes(row, total);
}

}  // namespace

std::optional<Panel> heap_panel(const RunRow& run, CollectionRows collections) {
  const CollectionsTable& c = kCollections;
  Curve used{"used", Mark::line, Pen::grey};
  Curve old{"used in old", Mark::line, Pen::orange};
  // A real log does not tell the young spaces' capacities, and one of totals tells no generation's.
  const auto has = [&](SizeColumn column) {
    return std::ranges::any_of(collections, [&](const CollectionRow& row) { return row.has(column); });
  };
  const bool in_regions = run.collector()->has_regions;
  const bool has_old = has(c.old_capacity) && !in_regions;
  Curve committed{has_old && !has(c.eden_capacity) ? "committed for old" : "committed", Mark::steps, Pen::blue};
  Curve full{"after a full collection", Mark::points, Pen::black};
  for (Curve* const curve : {&used, &old}) curve->points.reserve(2 * collections.size());
  const auto add = [](Curve& curve, double time, std::optional<double> size) {
    if (size) curve.points.push_back({time, *size});
  };
  for (const CollectionRow& row : collections) {
    const std::optional<double> start = sum_of(row, kNanosPerSecond, c.start);
    if (!start) continue;
    const double end = *start + sum_of(row, kNanosPerSecond, c.pause).value_or(0);
    const std::optional<double> after = whole_heap(row, c.eden_after, c.survivor_after, c.old_after, c.heap_after);
    add(used, *start, whole_heap(row, c.eden_before, c.survivor_before, c.old_before, c.heap_before));
    add(used, end, after);
    add(old, *start, megabytes(row, c.old_before));
    add(old, end, megabytes(row, c.old_after));
    if (in_regions) {
      add(committed, end, megabytes(row, c.heap_capacity));
    } else if (!has_old || row.has(c.old_capacity)) {
      add(committed, end, whole_heap(row, c.eden_capacity, c.survivor_capacity, c.old_capacity, c.heap_capacity));
    }
    if (is_full(row)) add(full, end, after);
  }
  if (used.points.empty()) return std::nullopt;

  // A limit that is reached says nothing new, and a line at one that is far off would flatten the rest.
  const PlotAxis time = time_axis(collections, c.start, c.pause);
  Curve limit{"limit", Mark::line, Pen::green};
  const double most = std::max(peak_of(committed.points), peak_of(used.points));
  const double size = megabytes(run, kRuns.max_heap).value_or(0);
  const bool is_far = size > 2.5 * most;
  if (size > 1.15 * most && !is_far) limit.points = {{time.min.value_or(0), size}, {used.points.back().x, size}};
  return Panel{.title = is_far ? "limit " + readable_size(size * kBytesPerMegabyte) : "",
               .x = time,
               .y = {"MB"},
               .curves = {upper_edge(std::move(used)), upper_edge(std::move(old)), committed, limit, full},
               .height = 60};
}

std::optional<Panel> tlab_waste_panel(const RunRow& /*run*/, CollectionRows collections) {
  const auto share_of_eden = [&](auto... columns) {
    return points_of(collections, kCollections.gc, 1, [&](const CollectionRow& row) -> std::optional<double> {
      const double eden = row.number(kCollections.eden_before).value_or(0);
      return eden > 0 ? sum_of(row, eden / 100, columns...) : std::nullopt;
    });
  };
  Panel panel{.x = collection_axis(), .y = {"% of eden"}, .height = 50};
  // Each part hides the foot of the sum behind it.
  add_bars(panel, "left at the collection", Fill::medium,
           share_of_eden(kCollections.tlab_gc_waste, kCollections.tlab_slow_waste, kCollections.tlab_fast_waste));
  add_bars(panel, "discarded for a refill", Fill::dark,
           share_of_eden(kCollections.tlab_slow_waste, kCollections.tlab_fast_waste));
  if (panel.boxes.front().boxes.empty()) return std::nullopt;
  return panel;
}

}  // namespace gcsim
