#include "reports/promotion/promotion_series.h"

#include <algorithm>
#include <utility>

#include "model/collectors/generational/rules.h"
#include "model/config/collector_descriptor.h"
#include "model/events/logged_rules.h"
#include "reports/promotion/stored_inputs.h"

namespace gcsim {
namespace {

bool is_decided_by_average(const CollectionRow& collection) {
  if (!is_full(collection)) return false;
  const std::optional<Rule> rule = find_rule(collection.get(kCollections.rule).name);
  return rule && quotes_average(*rule);
}

}  // namespace

void SeriesPoint::take_earlier_samples(GCStats& stats) const {
  for (const float sample : earlier_samples) stats.sample({sample, /*refused=*/true});
}

PromotionSeries read_series(const RunRow& run, const std::filesystem::path& folder, CsvBookmark& bookmark) {
  if (run.collector()->promotion_policy == nullptr) return series_of(run, {});
  const CollectionsTable& c = kCollections;
  CsvPart part{run.run(), c.names_of(c.gc, c.cause, c.operands, c.promotion_failed), &bookmark};
  std::ranges::move(StoredInputs::columns(), std::back_inserter(part.columns));
  return series_of(run, StoredTable(kCollections, folder, part).rows());
}

PromotionSeries series_of(const RunRow& run, CollectionRows collections) {
  PromotionSeries series{.run = run.run(), .collector = run.collector()};
  if (series.collector->promotion_policy == nullptr) return series;
  series.points.reserve(collections.size());
  const CollectionsTable& c = kCollections;
  const StoredInputs inputs(run);
  std::vector<float> unasked_samples;
  std::uint64_t decisions = 0;
  std::uint64_t without_figure = 0;
  for (const CollectionRow& row : collections) {
    const std::uint64_t gc = row.get(c.gc);
    const PolicyInputs asked = inputs.at(row);
    if (is_decided_by_average(row)) {
      ++decisions;
      if (!row.get(c.operands)[operand::kPaddedAvgPromoted]) ++without_figure;
    }
    // Without its history no average can be judged.
    if (!row.has(c.padded_avg_promoted)) continue;
    if (asked.attempt) {
      series.points.push_back({gc, *asked.attempt, row.get(c.promotion_failed), asked.old_free_after, false,
                               std::exchange(unasked_samples, {})});
    } else if (asked.unasked_sample) {
      unasked_samples.push_back(*asked.unasked_sample);
    } else if (!series.points.empty() && series.points.back().gc + 1 == gc) {
      const bool unnamed = row.get(c.cause) == GcCause::unstated && row.get(c.rule) != rule::kClassMetadataFull;
      series.points.back().full_followed = unnamed || row.get(c.cause) == GcCause::ergonomics;
    }
  }
  series.lacks_history = 2 * without_figure > decisions;
  return series;
}

}  // namespace gcsim
