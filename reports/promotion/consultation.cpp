#include "reports/promotion/consultation.h"

#include <array>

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

PolicyInputs inputs_at(const CsvRow& run, const CsvRow& collection) {
  return inputs_at(collector_of(run), record_of(collection), rules_of(run));
}

std::span<const std::string_view> question_columns() {
  static constexpr auto kColumns = std::to_array<std::string_view>(
      {"kind", "eden_after_bytes", "survivor_after_bytes", "old_before_bytes", "old_after_bytes", "old_capacity_bytes",
       "old_available_bytes", "padded_avg_promoted_bytes", "refused", "attempt_old_room_bytes",
       "attempt_young_used_bytes", "promotion_sample_bytes"});
  return kColumns;
}

}  // namespace gcsim
