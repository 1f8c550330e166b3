#include "reports/promotion/consultation.h"

#include <array>

#include "model/collectors/generational/promotion_rules.h"
#include "reports/tables/csv.h"
#include "reports/tables/runs_view.h"

namespace gcsim {
namespace {

std::optional<PromotionAttempt> attempt_of(const CsvRow& collection) {
  if (collection.text("refused").empty()) return std::nullopt;
  return PromotionAttempt{.old_room = {collection.whole("attempt_old_room_bytes")},
                          .young_used = {collection.whole("attempt_young_used_bytes")},
                          .refused = collection.whole("refused") != 0,
                          .sample = collection.number("promotion_sample_bytes")};
}

CollectionRecord record_of(const CsvRow& collection) {
  const bool is_young = collection.text("kind") == name_of(CollectionKind::young);
  return {.kind = is_young ? CollectionKind::young : CollectionKind::full,
          .eden_after = {collection.whole("eden_after_bytes")},
          .survivor_after = {collection.whole("survivor_after_bytes")},
          .old_before = {collection.whole("old_before_bytes")},
          .old_after = {collection.whole("old_after_bytes")},
          .old_capacity = {collection.whole("old_capacity_bytes")},
          .old_available = {collection.whole("old_available_bytes")},
          .average_known = !collection.text("padded_avg_promoted_bytes").empty(),
          .attempt = attempt_of(collection)};
}

}  // namespace

Questions questions_at(CollectorKind collector, const CollectionRecord& collection, const JdkRules& rules) {
  Questions questions{.attempt = collection.attempt};
  if (!collection.average_known) return questions;
  if (collector == CollectorKind::parallel) {
    if (rules.parallel_asks_after_scavenge && collection.attempt && collection.attempt->sample) {
      questions.old_free_after = excess(collection.old_capacity, collection.old_after);
    }
  } else if (collection.kind == CollectionKind::full) {
    if (rules.serial_remembers_tight_heap && collection.eden_after != Bytes{}) {
      questions.tight_heap = {collection.old_available, collection.eden_after + collection.survivor_after};
    }
    if (rules.serial_samples_full_collections && !collection.attempt) {
      questions.unasked_sample = static_cast<float>(excess(collection.old_after, collection.old_before).count);
    }
  }
  return questions;
}

Questions questions_at(const CsvRow& run, const CsvRow& collection) {
  return questions_at(collector_of(run), record_of(collection), rules_of(run));
}

std::span<const std::string_view> question_columns() {
  static constexpr auto kColumns = std::to_array<std::string_view>(
      {"kind", "eden_after_bytes", "survivor_after_bytes", "old_before_bytes", "old_after_bytes", "old_capacity_bytes",
       "old_available_bytes", "padded_avg_promoted_bytes", "refused", "attempt_old_room_bytes",
       "attempt_young_used_bytes", "promotion_sample_bytes"});
  return kColumns;
}

Answers consult(CollectorKind collector, GCStats& stats, const Questions& questions) {
  Answers answers;
  if (questions.attempt) {
    answers.refuses = refusal(collector, stats, *questions.attempt).has_value();
    take_sample(stats, *questions.attempt);
  }
  if (questions.unasked_sample) stats.sample({*questions.unasked_sample, /*refused=*/true});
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
