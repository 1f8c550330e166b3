#pragma once

// The questions that a run put to its promotion average, and what another average would have answered.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "model/flags/jvm_setup.h"
#include "model/records/records.h"
#include "model/stats/gc_stats.h"

namespace gcsim {

class CsvRow;

// The flag that weights the collector's promotion average.
constexpr unsigned Flags::*weight_flag(CollectorKind collector) {
  return collector == CollectorKind::cms ? &Flags::cms_exp_avg_factor : &Flags::adaptive_size_policy_weight;
}

// The collector's reason to refuse the attempt, had its average been `stats`.
std::optional<Reason> refusal(CollectorKind collector, const GCStats& stats, const PromotionAttempt& attempt);
void take_sample(GCStats& stats, const PromotionAttempt& attempt);

struct SeriesPoint {
  std::uint64_t gc = 0;
  PromotionAttempt attempt;
  bool failed = false;
  std::optional<Bytes> old_free_after;  // Where Parallel asks the average again, after a scavenge that succeeded.
  bool full_followed = false;           // At once, and for no other stated cause.
};

// Whether Parallel would have gone on to a full collection, had its average been `stats` after the sample.
bool full_follows(const GCStats& stats, const SeriesPoint& point);

struct PromotionSeries {
  std::uint64_t run = 0;
  CollectorKind collector{};
  unsigned weight = 0;
  unsigned padding = 0;
  std::vector<SeriesPoint> points;
};

// From a row of runs.csv, and the path of collections.csv.
PromotionSeries read_series(const CsvRow& run, const std::string& path);

// How well one weight follows a series. docs/statistics.md defines each measure.
struct OpenLoopScore {
  std::uint64_t attempts = 0;
  std::optional<double> mean_error;
  std::optional<std::uint64_t> lag;
  std::uint64_t refusals = 0;
  std::optional<std::uint64_t> first_refusal;
  std::uint64_t needless_refusals = 0;
  std::uint64_t missed_refusals = 0;
  std::uint64_t failures = 0;
  std::uint64_t ergonomics = 0;
  std::uint64_t needless_ergonomics = 0;
  std::uint64_t missed_ergonomics = 0;
};

OpenLoopScore score_weight(const PromotionSeries& series, unsigned weight);

}  // namespace gcsim
