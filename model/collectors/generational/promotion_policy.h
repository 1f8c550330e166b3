#pragma once

// The decisions that a collector takes by its promotion average, replayed from the records of a run or of a real log.
// They can then be put to another average, to see whether it would have decided otherwise.

#include <optional>

#include "model/config/jvm_setup.h"
#include "model/events/records.h"
#include "model/stats/gc_stats.h"

namespace gcsim {

// What the policy was given around one collection.
struct PolicyInputs {
  struct TightHeap {
    Bytes old_available;
    Bytes young_used;
  };

  std::optional<PromotionAttempt> attempt;
  std::optional<Bytes> old_free_after;  // Parallel asks again after a scavenge that succeeded,
  std::optional<TightHeap> tight_heap;  // and the others after a full collection that left objects in eden.
  std::optional<float> unasked_sample;  // From a full collection that ran in place of no attempt.
};

struct PolicyDecisions {
  bool refuses = false;  // The attempt.
  // Afterwards: a full collection must follow this young one at once (Parallel), or the heap is too tight to try a
  // young one after this full one (the others).
  bool calls_for_full = false;

  friend bool operator==(PolicyDecisions, PolicyDecisions) = default;
};

// A collector's own part of that, which its descriptor names.
struct PromotionPolicy {
  // The very function of promotion_rules.h that the collector calls before a young collection.
  std::optional<Reason> (*refuse)(Bytes old_room, Bytes padded_average, Bytes young_used);
  // Whether that room includes what the old generation has not yet committed.
  bool (*counts_room_to_grow)(const PromotionRules&);
  void (*add_inputs_after)(const CollectionRecord&, const PromotionRules&, PolicyInputs&);
};

extern const PromotionPolicy kTenuredPromotionPolicy;  // Of Serial and CMS.
extern const PromotionPolicy kScavengePromotionPolicy;

// These are for collectors that have a promotion policy.

// One without samples, as these flags would make it.
GCStats promotion_average(const Flags& flags, CollectorKind collector);

PolicyInputs inputs_at(CollectorKind collector, const CollectionRecord& collection, const PromotionRules& rules);

// Decides by `stats`, and gives it the sample between the two decisions.
PolicyDecisions replay_policy(CollectorKind collector, GCStats& stats, const PolicyInputs& inputs);

// The collector's reason to refuse the attempt, had its average been `stats`.
std::optional<Reason> refusal(CollectorKind collector, const GCStats& stats, const PromotionAttempt& attempt);

void take_sample(GCStats& stats, const PromotionAttempt& attempt);

}  // namespace gcsim
