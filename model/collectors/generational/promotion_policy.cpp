#include "model/collectors/generational/promotion_policy.h"

#include "model/collectors/generational/promotion_rules.h"
#include "model/collectors/generational/rules.h"
#include "model/config/estimator_flags.h"

namespace gcsim {

const PromotionPolicy kTenuredPromotionPolicy{
    .refuse = refuse_young_collection,
    .counts_room_to_grow = [](const PromotionRules& /*rules*/) { return true; },
    .add_inputs_after =
        [](const CollectionRecord& collection, const PromotionRules& rules, PolicyInputs& inputs) {
          if (collection.kind != CollectionKind::full) return;
          if (rules.serial_remembers_tight_heap && collection.eden_after != Bytes{}) {
            inputs.tight_heap = {collection.old_available, collection.eden_after + collection.survivor_after};
          }
          if (rules.serial_samples_full_collections && !collection.attempt) {
            inputs.unasked_sample = static_cast<float>(excess(collection.old_after, collection.old_before).count);
          }
        }};

const PromotionPolicy kScavengePromotionPolicy{
    .refuse = skip_scavenge,
    .counts_room_to_grow = [](const PromotionRules& rules) { return rules.parallel_counts_room_to_grow; },
    .add_inputs_after =
        [](const CollectionRecord& collection, const PromotionRules& rules, PolicyInputs& inputs) {
          // A full collection follows this one in any case.
          if (collection.reason.rule == rule::kBeforeFull) return;
          if (rules.parallel_asks_after_scavenge && collection.attempt && collection.attempt->sample) {
            inputs.old_free_after = excess(collection.old_capacity, collection.old_after);
          }
        }};

GCStats promotion_average(const Flags& flags, CollectorKind collector) {
  return GCStats(estimator_settings(flags, collector->promotion_weight));
}

PolicyInputs inputs_at(CollectorKind collector, const CollectionRecord& collection, const PromotionRules& rules) {
  PolicyInputs inputs{.attempt = collection.attempt};
  if (collection.average_known) collector->promotion_policy->add_inputs_after(collection, rules, inputs);
  return inputs;
}

PolicyDecisions replay_policy(CollectorKind collector, GCStats& stats, const PolicyInputs& inputs) {
  PolicyDecisions decisions;
  if (inputs.attempt) {
    decisions.refuses = refusal(collector, stats, *inputs.attempt).has_value();
    take_sample(stats, *inputs.attempt);
  }
  if (inputs.unasked_sample) stats.sample({*inputs.unasked_sample, /*refused=*/true});
  const Bytes padded = stats.padded_average_promoted_in_bytes();
  if (const auto& free = inputs.old_free_after) {
    decisions.calls_for_full = full_after_scavenge(*free, padded).has_value();
  } else if (const auto& heap = inputs.tight_heap) {
    decisions.calls_for_full = refuse_young_collection(heap->old_available, padded, heap->young_used).has_value();
  }
  return decisions;
}

std::optional<Reason> refusal(CollectorKind collector, const GCStats& stats, const PromotionAttempt& attempt) {
  return collector->promotion_policy->refuse(attempt.old_room, stats.padded_average_promoted_in_bytes(),
                                             attempt.young_used);
}

void take_sample(GCStats& stats, const PromotionAttempt& attempt) {
  if (attempt.sample) stats.sample({*attempt.sample, attempt.refused});
}

}  // namespace gcsim
