#include "reports/promotion/average_panels.h"

#include <algorithm>

#include <fmt/format.h>

#include "reports/figures/points.h"
#include "reports/figures/thinning.h"
#include "reports/promotion/open_loop.h"
#include "reports/promotion/run_average.h"
#include "reports/text/readable.h"

namespace gcsim {
namespace {

Curve room_curve(std::vector<Point> room) {
  return lower_edge({"room in old", Mark::line, Pen::black, std::move(room)});
}

// The room matters where it comes near the averages. A large old generation would flatten them.
void fit_to_averages(Panel& panel, std::vector<Point> room, double peak) {
  if (room.empty()) return;
  const auto low = room.begin() + std::ssize(room) / 3;
  std::ranges::nth_element(room, low, {}, &Point::y);
  const double enough = std::max(1.15 * peak, 1.6 * low->y);
  if (enough < peak_of(room)) panel.y.max = enough;
}

std::string outcome_of(const RunRow& run) {
  if (!run.completed()) return "out of memory";
  return counted(run.get(kMeasures.full_collections), "full collection") + (run.locked_in() ? ", locked in" : "");
}

using AverageRows = std::span<const AverageRow>;

// The rows of each average that gets a line. HotSpot's come first, and have at least one.
std::vector<AverageRows> shown_averages(AverageRows averages) {
  constexpr std::size_t kMostLines = 4;
  const auto is_hotspots = [](const AverageRow& row) { return row[kAverages.estimator] == kHotSpotEstimator; };
  const auto first_other = std::ranges::partition_point(averages, is_hotspots);
  const std::vector<AverageRows> weights =
      split_where_changes(AverageRows(averages.begin(), first_other), kAverages.weight);
  const std::vector<AverageRows> others =
      split_where_changes(AverageRows(first_other, averages.end()), kAverages.estimator, kAverages.weight);
  const std::size_t other_lines = std::min(others.size(), kMostLines - std::min<std::size_t>(weights.size(), 2));
  std::vector<AverageRows> shown;
  for (const std::size_t i : spread_indices(weights.size(), kMostLines - other_lines)) shown.push_back(weights[i]);
  for (const std::size_t i : spread_indices(others.size(), other_lines)) shown.push_back(others[i]);
  return shown;
}

}  // namespace

std::optional<Panel> promotion_panel(const RunRow& run, CollectionRows collections) {
  const PromotionPolicy* const policy = run.collector()->promotion_policy;
  if (policy == nullptr) return std::nullopt;
  const std::vector<Point> promoted = megabytes_by(collections, kCollections.gc, kCollections.promoted);
  std::vector<Point> padded = megabytes_by(collections, kCollections.gc, kCollections.padded_avg_promoted);
  const double peak = std::max(peak_of(promoted), peak_of(padded));
  if (peak == 0) return std::nullopt;

  const std::size_t averages = padded.size();
  const bool counts_uncommitted = policy->counts_room_to_grow(rules_of(run));
  const std::vector<Point> room =
      points_of(collections, kCollections.gc, 1, [&](const CollectionRow& row) -> std::optional<double> {
        if (const auto available = megabytes(row, kCollections.old_available); available && counts_uncommitted)
          return available;
        const std::optional<double> capacity = megabytes(row, kCollections.old_capacity);
        const std::optional<double> used = megabytes(row, kCollections.old_after);
        return capacity && used ? std::optional{*capacity - *used} : std::nullopt;
      });
  std::vector<double> full;
  for (const CollectionRow& row : collections) {
    if (is_full(row)) full.push_back(row.number_or_zero(kCollections.gc));
  }
  Panel panel{.title = outcome_of(run),
              .x = collection_axis(),
              .y = {"MB"},
              .curves = {upper_edge({"padded average", Mark::line, Pen::orange, std::move(padded)}),
                         upper_edge({"average", Mark::line, Pen::blue,
                                     megabytes_by(collections, kCollections.gc, kCollections.avg_promoted)}),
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

std::optional<Panel> averages_panel(const RunRow& /*run*/, AverageRows averages) {
  const std::vector<AverageRows> shown = shown_averages(averages);
  const std::vector<Point> samples = megabytes_by(shown.front(), kAverages.gc, kAverages.promoted);
  double peak = peak_of(samples);
  if (peak == 0) return std::nullopt;

  Panel panel{.x = collection_axis(), .y = {"MB"}, .height = 110};
  add_bars(panel, "promoted", Fill::medium, samples);
  if (const std::size_t all = split_where_changes(averages, kAverages.estimator, kAverages.weight).size();
      shown.size() < all) {
    panel.notes.push_back(fmt::format("These are {} of {} averages; {} has all.", shown.size(), all, kAveragesFile));
  }
  for (const AverageRows rows : shown) {
    panel.curves.push_back(upper_edge({name_of_average(rows.front()), Mark::line, nth_pen(panel.curves.size() + 1),
                                       megabytes_by(rows, kAverages.gc, kAverages.gc_stats.padded_average)}));
    peak = std::max(peak, peak_of(panel.curves.back().points));
  }
  if (panel.curves.front().points.empty()) return std::nullopt;
  panel.curves.push_back(room_curve(megabytes_by(shown.front(), kAverages.gc, kAverages.old_room)));
  fit_to_averages(panel, panel.curves.back().points, peak);
  return panel;
}

}  // namespace gcsim
