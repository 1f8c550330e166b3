#include "reports/promotion/open_loop_score.h"

#include <cmath>
#include <utility>

namespace gcsim {
namespace {

// The largest step between two samples so far.
struct LargestStep {
  void follow(float sample) {
    ++samples_since;
    if (const float step = std::abs(sample - last_sample.value_or(sample)); step > size) {
      size = step;
      samples_since = 0;
    }
    last_sample = sample;
  }

  std::optional<float> last_sample;
  float size = 0;
  std::uint64_t samples_since = 0;
};

struct ScoredAverage {
  void count(const SeriesPoint& point, PolicyDecisions decisions) {
    if (decisions.refuses) {
      ++score.refusals;
      if (!score.first_refusal) score.first_refusal = point.gc;
      if (!point.attempt.refused && !point.failed) ++score.needless_refusals;
    } else if (point.failed) {
      ++score.failures;
    } else if (point.attempt.refused) {
      ++score.missed_refusals;
    }
    if (decisions.calls_for_full) {
      ++score.ergonomics;
      if (!point.full_followed) ++score.needless_ergonomics;
    } else if (point.old_free_after && point.full_followed) {
      ++score.missed_ergonomics;
    }
  }

  // The lag lasts from that step until the average is within a tenth of it of the latest sample.
  void follow(const LargestStep& step, float sample) {
    if (step.samples_since == 0) score.lag.reset();
    if (!score.lag && step.size > 0 && std::abs(stats.avg_promoted().average - sample) <= step.size / 10) {
      score.lag = step.samples_since;
    }
  }

  GCStats stats;
  OpenLoopScore score;
  double error = 0;
};

}  // namespace

// The averages go side by side, so that a long series is read once, and none waits for its own last result.
std::vector<OpenLoopScore> score_averages(const PromotionSeries& series, std::vector<GCStats> averages) {
  std::vector<ScoredAverage> all;
  all.reserve(averages.size());
  for (GCStats& stats : averages) all.push_back({std::move(stats), {.attempts = series.points.size()}});
  LargestStep step;
  double predictions = 0;
  for (const SeriesPoint& point : series.points) {
    const PolicyInputs inputs = point.inputs();
    const std::optional<float> sample = point.attempt.sample;
    const bool was_predicted = sample && !point.attempt.refused && step.last_sample;
    if (was_predicted) ++predictions;
    if (sample) step.follow(*sample);
    for (ScoredAverage& each : all) {
      point.take_earlier_samples(each.stats);
      if (was_predicted) each.error += std::abs(double{*sample} - each.stats.avg_promoted().average);
      each.count(point, replay_policy(series.collector, each.stats, inputs));
      if (sample) each.follow(step, *sample);
    }
  }
  std::vector<OpenLoopScore> scores;
  scores.reserve(all.size());
  for (ScoredAverage& each : all) {
    if (predictions > 0) each.score.mean_error = std::round(each.error / predictions);
    scores.push_back(each.score);
  }
  return scores;
}

}  // namespace gcsim
