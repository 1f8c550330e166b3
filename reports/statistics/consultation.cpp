#include "reports/statistics/consultation.h"

#include "model/collectors/promotion_rules.h"
#include "reports/statistics/promotion_series.h"
#include "reports/tables/csv.h"

namespace gcsim {

Answers consult(CollectorKind collector, GCStats& stats, const CollectionRecord& collection) {
  Answers answers;
  if (collection.attempt) {
    answers.refuses = refusal(collector, stats, *collection.attempt).has_value();
    take_sample(stats, *collection.attempt);
  }
  const Bytes padded = stats.padded_average_promoted_in_bytes();
  const bool is_young = collection.kind == CollectionKind::young;
  if (collector == CollectorKind::parallel && is_young) {
    answers.objects_afterwards =
        full_after_scavenge(excess(collection.old_capacity, collection.old_after), padded).has_value();
  } else if (collector != CollectorKind::parallel && !is_young && collection.eden_after != Bytes{}) {
    const Bytes young_used = collection.eden_after + collection.survivor_after;
    answers.objects_afterwards = refuse_young_collection(collection.old_available, padded, young_used).has_value();
  }
  return answers;
}

std::optional<PromotionAttempt> attempt_of(const CsvRow& collection) {
  if (collection.text("refused").empty()) return std::nullopt;
  return PromotionAttempt{.old_room = {collection.whole("attempt_old_room_bytes")},
                          .young_used = {collection.whole("attempt_young_used_bytes")},
                          .refused = collection.whole("refused") != 0,
                          .sample = collection.number("promotion_sample_bytes")};
}

}  // namespace gcsim
