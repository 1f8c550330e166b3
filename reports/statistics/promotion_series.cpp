#include "reports/statistics/promotion_series.h"

#include <array>
#include <cmath>

#include "model/collectors/promotion_rules.h"
#include "reports/tables/csv.h"
#include "reports/tables/runs_view.h"

namespace gcsim {
namespace {

// From the largest step between two samples until the average is within a tenth of that step of the latest sample.
std::optional<std::uint64_t> lag_after_largest_step(const PromotionSeries& series, unsigned weight) {
  AdaptiveWeightedAverage average(weight);
  float largest = 0;
  std::uint64_t step_at = 0;
  std::optional<std::uint64_t> lag;
  for (const SeriesPoint& point : series.points) {
    if (!point.attempt.sample) continue;
    const float sample = *point.attempt.sample;
    if (average.count() > 0 && std::abs(sample - average.last_sample()) > largest) {
      largest = std::abs(sample - average.last_sample());
      step_at = average.count() + 1;
      lag.reset();
    }
    average.sample(sample);
    if (largest > 0 && !lag && std::abs(average.average() - sample) <= largest / 10) lag = average.count() - step_at;
  }
  return lag;
}

}  // namespace

std::optional<Reason> refusal(CollectorKind collector, const GCStats& stats, const PromotionAttempt& attempt) {
  const auto rule = collector == CollectorKind::parallel ? skip_scavenge : refuse_young_collection;
  return rule(attempt.old_room, stats.padded_average_promoted_in_bytes(), attempt.young_used);
}

void take_sample(GCStats& stats, const PromotionAttempt& attempt) {
  if (attempt.sample) stats.avg_promoted().sample(*attempt.sample);
}

bool full_follows(const GCStats& stats, const SeriesPoint& point) {
  return point.old_free_after && full_after_scavenge(*point.old_free_after, stats.padded_average_promoted_in_bytes());
}

PromotionSeries read_series(const CsvRow& run, const std::string& path) {
  constexpr auto kColumns = std::to_array<std::string_view>(
      {"gc", "cause", "refused", "promotion_failed", "attempt_old_room_bytes", "attempt_young_used_bytes",
       "promotion_sample_bytes", "old_capacity_bytes", "old_after_bytes"});
  const CsvTable collections(path, run.whole("run"), kColumns);
  PromotionSeries series{.run = run.whole("run"),
                         .collector = collector_of(run),
                         .weight = static_cast<unsigned>(run.whole("promotion_weight")),
                         .padding = static_cast<unsigned>(run.whole("promoted_padding"))};
  for (const CsvRow& row : collections.rows()) {
    if (row.text("refused").empty()) {
      const bool ergonomic =
          row.text("cause") == name_of(GcCause::ergonomics) || row.text("cause") == name_of(GcCause::unstated);
      if (ergonomic && !series.points.empty() && series.points.back().gc + 1 == row.whole("gc"))
        series.points.back().full_followed = true;
      continue;
    }
    const PromotionAttempt attempt{.old_room = {row.whole("attempt_old_room_bytes")},
                                   .young_used = {row.whole("attempt_young_used_bytes")},
                                   .refused = row.whole("refused") != 0,
                                   .sample = row.number("promotion_sample_bytes")};
    series.points.push_back({row.whole("gc"), attempt, row.whole("promotion_failed") != 0});
    if (series.collector == CollectorKind::parallel && attempt.sample) {
      series.points.back().old_free_after =
          excess(Bytes{row.whole("old_capacity_bytes")}, {row.whole("old_after_bytes")});
    }
  }
  return series;
}

OpenLoopScore score_weight(const PromotionSeries& series, unsigned weight) {
  OpenLoopScore score{.attempts = series.points.size(), .lag = lag_after_largest_step(series, weight)};
  GCStats stats(weight, series.padding);
  double error = 0;
  double predictions = 0;
  for (const SeriesPoint& point : series.points) {
    const auto& [gc, attempt, failed, old_free_after, full_followed] = point;
    if (refusal(series.collector, stats, attempt)) {
      ++score.refusals;
      if (!score.first_refusal) score.first_refusal = gc;
      if (!attempt.refused && !failed) ++score.needless_refusals;
    } else if (failed) {
      ++score.failures;
    } else if (attempt.refused) {
      ++score.missed_refusals;
    }
    if (attempt.sample && !attempt.refused && stats.avg_promoted().count() > 0) {
      error += std::abs(double{*attempt.sample} - stats.avg_promoted().average());
      ++predictions;
    }
    take_sample(stats, attempt);
    if (full_follows(stats, point)) {
      ++score.ergonomics;
      if (!full_followed) ++score.needless_ergonomics;
    } else if (old_free_after && full_followed) {
      ++score.missed_ergonomics;
    }
  }
  if (predictions > 0) score.mean_error = std::round(error / predictions);
  return score;
}

}  // namespace gcsim
