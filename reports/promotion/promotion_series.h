#pragma once

// The young collections that one run attempted, with all that its promotion policy was given.

#include <cstdint>
#include <filesystem>
#include <optional>
#include <vector>

#include "model/collectors/generational/promotion_policy.h"
#include "reports/tables/collections_table.h"
#include "reports/tables/stored_runs.h"

namespace gcsim {

struct SeriesPoint {
  std::uint64_t gc = 0;
  PromotionAttempt attempt;
  bool failed = false;
  std::optional<Bytes> old_free_after;  // As in PolicyInputs.
  bool full_followed = false;           // At once, and for no other stated cause.
  std::vector<float> earlier_samples;   // Unasked ones, since the attempt before.

  [[nodiscard]] PolicyInputs inputs() const { return {attempt, old_free_after}; }
  // Must come before the decisions.
  void take_earlier_samples(GCStats& stats) const;
};

struct PromotionSeries {
  std::uint64_t run = 0;
  CollectorKind collector{};
  std::vector<SeriesPoint> points;
  // A real log may lack the promotions that led to most of the average's decisions. No weight can then be judged by it.
  bool lacks_history = false;
};

PromotionSeries series_of(const RunRow& run, CollectionRows collections);
// The same from the folder's collections.csv, with a bookmark before that run.
PromotionSeries read_series(const RunRow& run, const std::filesystem::path& folder, CsvBookmark& bookmark);

}  // namespace gcsim
