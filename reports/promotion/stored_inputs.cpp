#include "reports/promotion/stored_inputs.h"

#include "reports/promotion/run_average.h"

namespace gcsim {
namespace {

std::optional<PromotionAttempt> attempt_in(const CollectionRow& row) {
  const std::optional<bool> refused = row[kCollections.refused];
  if (!refused) return std::nullopt;
  return PromotionAttempt{.old_room = row.get(kCollections.attempt_old_room),
                          .young_used = row.get(kCollections.attempt_young_used),
                          .refused = *refused,
                          .sample = row.number(kCollections.promotion_sample)};
}

}  // namespace

StoredInputs::StoredInputs(const RunRow& run) : collector_(run.collector()), rules_(rules_of(run)) {}

PolicyInputs StoredInputs::at(const CollectionRow& collection) const {
  const CollectionsTable& c = kCollections;
  const CollectionRecord record{.kind = is_full(collection) ? CollectionKind::full : CollectionKind::young,
                                .reason = {find_rule(collection.get(c.rule).name).value_or(rule::kEdenFull)},
                                .eden_after = collection.get(c.eden_after),
                                .survivor_after = collection.get(c.survivor_after),
                                .old_before = collection.get(c.old_before),
                                .old_after = collection.get(c.old_after),
                                .old_capacity = collection.get(c.old_capacity),
                                .old_available = collection.get(c.old_available),
                                .average_known = collection.has(c.padded_avg_promoted),
                                .attempt = attempt_in(collection)};
  return inputs_at(collector_, record, rules_);
}

std::vector<std::string> StoredInputs::columns() {
  const CollectionsTable& c = kCollections;
  return c.names_of(c.kind, c.rule, c.eden_after, c.survivor_after, c.old_before, c.old_after, c.old_capacity,
                    c.old_available, c.padded_avg_promoted, c.refused, c.attempt_old_room, c.attempt_young_used,
                    c.promotion_sample);
}

}  // namespace gcsim
