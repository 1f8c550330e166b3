#include "reports/promotion/promotion_series.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "model/collectors/generational/rules.h"
#include "model/config/collector_descriptor.h"
#include "model/events/logged_rules.h"
#include "reports/tables/runs_view.h"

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

bool decided_by_average(const CsvRow& collection) {
  const std::string_view reason = collection.text("reason");
  const std::optional<Rule> rule = find_rule(reason);
  return rule && quotes_average(*rule);
}

}  // namespace

void SeriesPoint::take_earlier_samples(GCStats& stats) const {
  for (const float sample : earlier_samples) stats.sample({sample, /*refused=*/true});
}

PromotionSeries read_series(const CsvRow& run, const std::string& path, CsvTable::Bookmark& bookmark) {
  std::vector<std::string_view> columns{"gc", "cause", "reason", "reason_operands", "promotion_failed"};
  columns.insert(columns.end(), question_columns().begin(), question_columns().end());
  const CsvTable collections(path, run.whole("run"), columns, bookmark);
  PromotionSeries series{.run = run.whole("run"), .collector = collector_of(run)};
  std::vector<float> unasked_samples;
  std::uint64_t decisions = 0;
  std::uint64_t without_figure = 0;
  for (const CsvRow& row : collections.rows()) {
    const std::uint64_t gc = row.whole("gc");
    const PolicyInputs asked = inputs_at(run, row);
    if (decided_by_average(row)) {
      ++decisions;
      if (row.text("reason_operands").find("padded_avg_promoted") == std::string_view::npos) ++without_figure;
    }
    // Without its history no average can be judged.
    if (row.text("padded_avg_promoted_bytes").empty()) continue;
    if (asked.attempt) {
      series.points.push_back({gc, *asked.attempt, row.whole("promotion_failed") != 0, asked.old_free_after, false,
                               std::exchange(unasked_samples, {})});
    } else if (asked.unasked_sample) {
      unasked_samples.push_back(*asked.unasked_sample);
    } else if (!series.points.empty() && series.points.back().gc + 1 == gc) {
      const bool unnamed =
          row.text("cause") == name_of(GcCause::unstated) && row.text("reason") != rule::kClassMetadataFull.name;
      series.points.back().full_followed = unnamed || row.text("cause") == name_of(GcCause::ergonomics);
    }
  }
  series.lacks_history = 2 * without_figure > decisions;
  return series;
}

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
    const PolicyDecisions answers = replay_policy(series.collector, stats, point.questions());
    if (answers.refuses) {
      ++score.refusals;
      if (!score.first_refusal) score.first_refusal = gc;
      if (!attempt.refused && !failed) ++score.needless_refusals;
    } else if (failed) {
      ++score.failures;
    } else if (attempt.refused) {
      ++score.missed_refusals;
    }
    if (answers.calls_for_full) {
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
