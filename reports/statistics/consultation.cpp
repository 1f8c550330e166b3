#include "reports/statistics/consultation.h"

#include <array>

#include "model/collectors/promotion_rules.h"
#include "reports/tables/csv.h"

namespace gcsim {
namespace {

std::optional<PromotionAttempt> attempt_of(const CsvRow& collection) {
  if (collection.text("refused").empty()) return std::nullopt;
  return PromotionAttempt{.old_room = {collection.whole("attempt_old_room_bytes")},
                          .young_used = {collection.whole("attempt_young_used_bytes")},
                          .refused = collection.whole("refused") != 0,
                          .sample = collection.number("promotion_sample_bytes")};
}

}  // namespace

Questions questions_at(CollectorKind collector, const CollectionRecord& collection) {
  Questions questions{.attempt = collection.attempt};
  if (collector == CollectorKind::parallel) {
    if (collection.attempt && collection.attempt->sample) {
      questions.old_free_after = excess(collection.old_capacity, collection.old_after);
    }
  } else if (collection.kind == CollectionKind::full && collection.eden_after != Bytes{}) {
    questions.tight_heap = {collection.old_available, collection.eden_after + collection.survivor_after};
  }
  return questions;
}

Questions questions_at(CollectorKind collector, const CsvRow& collection) {
  const bool is_young = collection.text("kind") == name_of(CollectionKind::young);
  return questions_at(collector, CollectionRecord{.kind = is_young ? CollectionKind::young : CollectionKind::full,
                                                  .eden_after = {collection.whole("eden_after_bytes")},
                                                  .survivor_after = {collection.whole("survivor_after_bytes")},
                                                  .old_after = {collection.whole("old_after_bytes")},
                                                  .old_capacity = {collection.whole("old_capacity_bytes")},
                                                  .old_available = {collection.whole("old_available_bytes")},
                                                  .attempt = attempt_of(collection)});
}

std::span<const std::string_view> question_columns() {
  static constexpr auto kColumns =
      std::to_array<std::string_view>({"kind", "eden_after_bytes", "survivor_after_bytes", "old_after_bytes",
                                       "old_capacity_bytes", "old_available_bytes", "refused", "attempt_old_room_bytes",
                                       "attempt_young_used_bytes", "promotion_sample_bytes"});
  return kColumns;
}

Answers consult(CollectorKind collector, GCStats& stats, const Questions& questions) {
  Answers answers;
  if (questions.attempt) {
    answers.refuses = refusal(collector, stats, *questions.attempt).has_value();
    take_sample(stats, *questions.attempt);
  }
  const Bytes padded = stats.padded_average_promoted_in_bytes();
  if (const auto& free = questions.old_free_after) {
    answers.objects_afterwards = full_after_scavenge(*free, padded).has_value();
  } else if (const auto& heap = questions.tight_heap) {
    answers.objects_afterwards = refuse_young_collection(heap->old_available, padded, heap->young_used).has_value();
  }
  return answers;
}

std::optional<Reason> refusal(CollectorKind collector, const GCStats& stats, const PromotionAttempt& attempt) {
  const auto rule = collector == CollectorKind::parallel ? skip_scavenge : refuse_young_collection;
  return rule(attempt.old_room, stats.padded_average_promoted_in_bytes(), attempt.young_used);
}

void take_sample(GCStats& stats, const PromotionAttempt& attempt) {
  if (attempt.sample) stats.sample({*attempt.sample, attempt.refused});
}

}  // namespace gcsim
