#include "reports/promotion/open_loop_score.h"

#include <cmath>

namespace gcsim {
namespace {

// From the largest step between two samples until the average is within a tenth of that step of the latest sample.
std::optional<std::uint64_t> lag_after_largest_step(const PromotionSeries& series, GCStats stats) {
  std::optional<float> last;
  float largest = 0;
  std::uint64_t since_step = 0;
  std::optional<std::uint64_t> lag;
  for (const SeriesPoint& point : series.points) {
    point.take_earlier_samples(stats);
    if (!point.attempt.sample) continue;
    const float sample = *point.attempt.sample;
    if (const float step = std::abs(sample - last.value_or(sample)); step > largest) {
      largest = step;
      since_step = 0;
      lag.reset();
    }
    take_sample(stats, point.attempt);
    if (largest > 0 && !lag && std::abs(stats.avg_promoted().average - sample) <= largest / 10) lag = since_step;
    last = sample;
    ++since_step;
  }
  return lag;
}

}  // namespace

OpenLoopScore score_average(const PromotionSeries& series, GCStats stats) {
  OpenLoopScore score{.attempts = series.points.size(), .lag = lag_after_largest_step(series, stats)};
  double error = 0;
  double predictions = 0;
  bool has_sample = false;
  for (const SeriesPoint& point : series.points) {
    const auto& [gc, attempt, failed, old_free_after, full_followed, earlier_samples] = point;
    point.take_earlier_samples(stats);
    if (attempt.sample && !attempt.refused && has_sample) {
      error += std::abs(double{*attempt.sample} - stats.avg_promoted().average);
      ++predictions;
    }
    has_sample = has_sample || attempt.sample;
    const PolicyDecisions decisions = replay_policy(series.collector, stats, point.inputs());
    if (decisions.refuses) {
      ++score.refusals;
      if (!score.first_refusal) score.first_refusal = gc;
      if (!attempt.refused && !failed) ++score.needless_refusals;
    } else if (failed) {
      ++score.failures;
    } else if (attempt.refused) {
      ++score.missed_refusals;
    }
    if (decisions.calls_for_full) {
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
