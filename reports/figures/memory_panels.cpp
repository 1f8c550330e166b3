// The panels that show bytes.

#include <algorithm>

#include <fmt/format.h>

#include "model/events/records.h"
#include "model/jvm/hotspot_collectors.h"
#include "reports/figures/columns.h"
#include "reports/figures/run_panels.h"
#include "reports/figures/thinning.h"
#include "reports/tables/runs_view.h"
#include "reports/tables/table_names.h"
#include "reports/text/readable.h"

namespace gcsim {
namespace {

Curve room_curve(std::vector<Point> room) {
  return lower_edge({"room in old", Mark::line, Pen::black, std::move(room)});
}

PlotAxis collection_axis() { return {.label = "Collection", .whole = true}; }

bool is_full(const CsvRow& collection) { return collection.text("kind") == name_of(CollectionKind::full); }

// The room matters where it comes near the averages. A large old generation would flatten them.
void fit_to_averages(Panel& panel, std::vector<Point> room, double peak) {
  if (room.empty()) return;
  const auto low = room.begin() + std::ssize(room) / 3;
  std::ranges::nth_element(room, low, {}, &Point::y);
  const double enough = std::max(1.15 * peak, 1.6 * low->y);
  if (enough < peak_of(room)) panel.y.max = enough;
}

// In MB, from its spaces, or else from a log's total. `what` is "before", "after" or "capacity".
std::optional<double> whole_heap(const CsvRow& collection, std::string_view what) {
  const auto column = [&](std::string_view part) { return fmt::format("{}_{}_bytes", part, what); };
  if (const auto sum = sum_of(collection, {column("eden"), column("survivor"), column("old")}, kBytesPerMegabyte)) {
    return sum;
  }
  const std::optional<double> total = collection.number_if_any(column("heap"));
  return total ? std::optional{*total / kBytesPerMegabyte} : std::nullopt;
}

using CollectionRows = std::span<const CsvRow>;

// The rows of each average that gets a line. HotSpot's come first, and have at least one.
std::vector<CollectionRows> shown_averages(CollectionRows averages) {
  constexpr std::size_t kMostLines = 4;
  const auto is_hotspots = [](const CsvRow& row) { return estimator_in(row) == kHotSpotEstimator; };
  const auto first_other = std::ranges::partition_point(averages, is_hotspots);
  const std::vector<CollectionRows> weights = stretches({averages.begin(), first_other}, {"weight"});
  const std::vector<CollectionRows> others = stretches({first_other, averages.end()}, {"estimator", "weight"});
  const std::size_t other_lines = std::min(others.size(), kMostLines - std::min<std::size_t>(weights.size(), 2));
  std::vector<CollectionRows> shown;
  for (const std::size_t i : spread_indices(weights.size(), kMostLines - other_lines)) shown.push_back(weights[i]);
  for (const std::size_t i : spread_indices(others.size(), other_lines)) shown.push_back(others[i]);
  return shown;
}

}  // namespace

std::optional<Panel> promotion_panel(const CsvRow& run, std::span<const CsvRow> collections) {
  const std::vector<Point> promoted = megabytes_by_collection(collections, "promoted_bytes");
  std::vector<Point> padded = megabytes_by_collection(collections, "padded_avg_promoted_bytes");
  const double peak = std::max(peak_of(promoted), peak_of(padded));
  if (peak == 0) return std::nullopt;

  const std::size_t averages = padded.size();
  const bool counts_uncommitted = collector_of(run) != kParallel || rules_of(run).parallel_counts_room_to_grow;
  const std::vector<Point> room = points_of(collections, "gc", 1, [&](const CsvRow& row) -> std::optional<double> {
    if (const auto available = megabytes(row, "old_available_bytes"); available && counts_uncommitted) return available;
    const std::optional<double> capacity = megabytes(row, "old_capacity_bytes");
    const std::optional<double> used = megabytes(row, "old_after_bytes");
    return capacity && used ? std::optional{*capacity - *used} : std::nullopt;
  });
  std::vector<double> full;
  for (const CsvRow& row : collections) {
    if (is_full(row)) full.push_back(static_cast<double>(row.whole("gc")));
  }
  Panel panel{.x = collection_axis(),
              .y = {"MB"},
              .curves = {upper_edge({"padded average", Mark::line, Pen::orange, std::move(padded)}),
                         upper_edge({"average", Mark::line, Pen::blue,
                                     megabytes_by_collection(collections, "avg_promoted_bytes")}),
                         room_curve(room)},
              .boxes = {{"full collections", Fill::pale, bands(full)}}};
  add_bars(panel, "promoted", Fill::medium, promoted);
  if (!full.empty() && full.back() > kSlices) {
    panel.notes.emplace_back("Full collections' bands are widened to show, and may cover young ones.");
  }
  if (averages > 0) {
    panel.caption.emplace_back(
        "The padded average is what the estimator keeps room for: in HotSpot, the average plus PromotedPadding "
        "deviations. While it exceeds the room in the old generation, full collections replace young ones, unless all "
        "that is young would fit.");
  }
  if (averages < collections.size()) {
    panel.notes.push_back(
        fmt::format("The averages are not known {}.", averages == 0 ? "from the log" : "at every collection"));
  }
  fit_to_averages(panel, panel.curves.back().points, peak);
  return panel;
}

std::optional<Panel> averages_panel(const CsvRow& /*run*/, std::span<const CsvRow> averages) {
  const std::vector<CollectionRows> shown = shown_averages(averages);
  const std::vector<Point> samples = megabytes_by_collection(shown.front(), "promoted_bytes");
  double peak = peak_of(samples);
  if (peak == 0) return std::nullopt;

  Panel panel{.x = collection_axis(), .y = {"MB"}, .height = 110};
  add_bars(panel, "promoted", Fill::medium, samples);
  if (const std::size_t all = stretches(averages, {"estimator", "weight"}).size(); shown.size() < all) {
    panel.notes.push_back(fmt::format("These are {} of {} averages; {} has all.", shown.size(), all, kAveragesFile));
  }
  for (const CollectionRows rows : shown) {
    panel.curves.push_back(upper_edge({average_name(rows.front()), Mark::line, nth_pen(panel.curves.size() + 1),
                                       megabytes_by_collection(rows, "gcstats_padded_avg_bytes")}));
    peak = std::max(peak, peak_of(panel.curves.back().points));
  }
  if (panel.curves.front().points.empty()) return std::nullopt;
  panel.curves.push_back(room_curve(megabytes_by_collection(shown.front(), "old_room_bytes")));
  fit_to_averages(panel, panel.curves.back().points, peak);
  return panel;
}

std::optional<Panel> heap_panel(const CsvRow& run, std::span<const CsvRow> collections) {
  Curve used{"used", Mark::line, Pen::grey};
  Curve old{"used in old", Mark::line, Pen::orange};
  // A real log does not tell the young spaces' capacities, and one of totals tells no generation's.
  const auto has = [&](std::string_view column) {
    return std::ranges::any_of(collections, [&](const CsvRow& row) { return !row.text(column).empty(); });
  };
  const bool has_old = has("old_capacity_bytes");
  Curve committed{has_old && !has("eden_capacity_bytes") ? "committed for old" : "committed", Mark::steps, Pen::blue};
  Curve full{"after a full collection", Mark::points, Pen::black};
  const auto add = [](Curve& curve, double time, std::optional<double> size) {
    if (size) curve.points.push_back({time, *size});
  };
  for (const CsvRow& row : collections) {
    const std::optional<double> start = sum_of(row, {"start_ns"}, kNanosPerSecond);
    if (!start) continue;
    const double end = *start + sum_of(row, {"pause_ns"}, kNanosPerSecond).value_or(0);
    const std::optional<double> after = whole_heap(row, "after");
    add(used, *start, whole_heap(row, "before"));
    add(used, end, after);
    add(old, *start, megabytes(row, "old_before_bytes"));
    add(old, end, megabytes(row, "old_after_bytes"));
    if (!has_old || !row.text("old_capacity_bytes").empty()) add(committed, end, whole_heap(row, "capacity"));
    if (is_full(row)) add(full, end, after);
  }
  if (used.points.empty()) return std::nullopt;

  // A limit that is reached says nothing new, and a line at one that is far off would flatten the rest.
  const PlotAxis time = time_axis(collections);
  Curve limit{"limit", Mark::line, Pen::green};
  const double most = std::max(peak_of(committed.points), peak_of(used.points));
  const double size = megabytes(run, "max_heap_bytes").value_or(0);
  const bool is_far = size > 2.5 * most;
  if (size > 1.15 * most && !is_far) limit.points = {{time.min.value_or(0), size}, {used.points.back().x, size}};
  return Panel{.title = is_far ? "limit " + readable_size(size * kBytesPerMegabyte) : "",
               .x = time,
               .y = {"MB"},
               .curves = {upper_edge(used), upper_edge(old), committed, limit, full},
               .height = 60};
}

std::optional<Panel> tlab_waste_panel(const CsvRow& /*run*/, std::span<const CsvRow> collections) {
  const auto share_of_eden = [&](std::initializer_list<std::string_view> columns) {
    return points_of(collections, "gc", 1, [&](const CsvRow& row) -> std::optional<double> {
      const double eden = row.number("eden_before_bytes").value_or(0);
      return eden > 0 ? sum_of(row, columns, eden / 100) : std::nullopt;
    });
  };
  Panel panel{.x = collection_axis(), .y = {"% of eden"}, .height = 50};
  // Each part hides the foot of the sum behind it.
  add_bars(panel, "left at the collection", Fill::medium,
           share_of_eden({"tlab_gc_waste_bytes", "tlab_slow_waste_bytes", "tlab_fast_waste_bytes"}));
  add_bars(panel, "discarded for a refill", Fill::dark,
           share_of_eden({"tlab_slow_waste_bytes", "tlab_fast_waste_bytes"}));
  if (panel.boxes.front().boxes.empty()) return std::nullopt;
  return panel;
}

}  // namespace gcsim
