#pragma once

// How well a promotion average would have judged the young collections of a series.

#include <cstdint>
#include <optional>
#include <vector>

#include "reports/promotion/promotion_series.h"

namespace gcsim {

// docs/statistics.md defines each measure.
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

// A score for each of the averages, which have had no sample yet.
std::vector<OpenLoopScore> score_averages(const PromotionSeries& series, std::vector<GCStats> averages);

}  // namespace gcsim
