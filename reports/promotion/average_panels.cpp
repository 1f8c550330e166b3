#include "reports/promotion/average_panels.h"

#include <algorithm>

#include <fmt/format.h>

#include "model/jvm/hotspot_collectors.h"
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

using Candidates = std::span<const CandidateAverage>;

// Those that get a line. HotSpot's come first, and have at least one.
std::vector<CandidateAverage> shown_averages(Candidates all) {
  constexpr std::size_t kMostLines = 4;
  const auto weights =
      static_cast<std::size_t>(std::ranges::count(all, kHotSpotEstimator, &CandidateAverage::estimator));
  const Candidates others = all.subspan(weights);
  const std::size_t other_lines = std::min(others.size(), kMostLines - std::min<std::size_t>(weights, 2));
  std::vector<CandidateAverage> shown;
  for (const std::size_t i : spread_indices(weights, kMostLines - other_lines)) shown.push_back(all[i]);
  for (const std::size_t i : spread_indices(others.size(), other_lines)) shown.push_back(others[i]);
  return shown;
}

// `bytes` is called for each attempt in turn, and gives its value if it has one.
template <class BytesAt>
std::vector<Point> megabytes_by_attempt(const PromotionSeries& series, BytesAt bytes) {
  std::vector<Point> points;
  points.reserve(series.points.size());
  for (const SeriesPoint& point : series.points) {
    const std::optional<double> value = bytes(point);
    if (value) points.push_back({static_cast<double>(point.gc), *value / kBytesPerMegabyte});
  }
  return points;
}

std::vector<Point> padded_averages(const PromotionSeries& series, const CandidateAverage& candidate) {
  GCStats stats = promotion_average(candidate.flags, kSerial);
  return megabytes_by_attempt(series, [&](const SeriesPoint& point) {
    point.take_earlier_samples(stats);
    take_sample(stats, point.attempt);
    return as_number(stats.padded_average_promoted_in_bytes());
  });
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

std::optional<Panel> averages_panel(const StudyInfo& study, const RunRow& run, CollectionRows collections) {
  const PromotionSeries series = series_of(run, collections);
  const std::vector<Point> samples =
      megabytes_by_attempt(series, [](const SeriesPoint& point) { return point.attempt.sample; });
  double peak = peak_of(samples);
  if (peak == 0 || is_left_out(series, study)) return std::nullopt;

  Panel panel{.x = collection_axis(), .y = {"MB"}, .height = 110};
  add_bars(panel, "promoted", Fill::medium, samples);
  const std::vector<CandidateAverage> all = candidate_averages(study, weight_and_padding_of(run));
  const std::vector<CandidateAverage> shown = shown_averages(all);
  if (shown.size() < all.size()) {
    panel.notes.push_back(fmt::format("These are {} of {} averages; {} has all.", shown.size(), all.size(),
                                      study.keeps_averages ? kAveragesFile : kOpenLoopFile));
  }
  for (const CandidateAverage& each : shown) {
    panel.curves.push_back(upper_edge(
        {name_of_average(each), Mark::line, nth_pen(panel.curves.size() + 1), padded_averages(series, each)}));
    peak = std::max(peak, peak_of(panel.curves.back().points));
  }
  panel.curves.push_back(room_curve(
      megabytes_by_attempt(series, [](const SeriesPoint& point) { return as_number(point.attempt.old_room); })));
  fit_to_averages(panel, panel.curves.back().points, peak);
  return panel;
}

}  // namespace gcsim
