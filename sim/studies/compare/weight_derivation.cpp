#include "sim/studies/compare/weight_derivation.h"

#include "model/collectors/generational/promotion_policy.h"
#include "model/collectors/generational/rules.h"
#include "model/config/flag_readers.h"

namespace gcsim {
namespace {

// Whether the weight reaches this JVM through nothing but decisions that its collections' records show. CMS also times
// its cycles by it, and Parallel's size policy sizes the heap by it. Without that policy, the one other average that
// Parallel uses is of the objects that it allocates directly in the old generation, which the records show. Of
// any other collector nothing is known, so each of its weights is simulated.
bool can_derive_other_weights(const JvmSetup& setup) {
  if (setup.collector->promotion_policy == nullptr || setup.has_part(part::kOwn)) return false;
  return setup.has_part(part::kTenured) || (setup.has_part(part::kScavenge) && !setup.has_part(part::kSizePolicy));
}

// Its own weight is cleared if others can be derived from it, and another collector's if it ignores that.
JvmConfig without_weights(JvmConfig config) {
  for (const CollectorKind collector : collectors()) {
    const auto weight = collector->promotion_weight;
    if (weight == nullptr) continue;
    const bool is_own = weight == config.collector->promotion_weight;
    if (is_own ? can_derive_other_weights(config) : !collector_reads(config, flag_of(weight))) config.flags.*weight = 0;
  }
  return config;
}

class OtherWeight {
 public:
  OtherWeight(const JvmSetup& simulated, const JvmSetup& derived)
      : collector_(simulated.collector),
        rules_(simulated.jdk.promotion_rules),
        simulated_(promotion_average(simulated.flags, collector_)),
        derived_(promotion_average(derived.flags, collector_)) {}

  bool operator()(CollectionRecord& collection) {
    // Parallel adds the weighted average of such objects to its samples.
    if (collector_->weights_other_averages && collection.pretenured != Bytes{}) return false;
    const PolicyInputs inputs = inputs_at(collector_, collection, rules_);
    const PolicyDecisions decisions = replay_policy(collector_, simulated_, inputs);
    // A record that the simulated run's own average does not account for cannot be trusted to show all that another
    // average would be given.
    if (simulated_.padded_average_promoted_in_bytes() != collection.padded_avg_promoted) return false;
    if (quotes_average(collection.reason.rule)) {
      collection.reason.at(operand::kPaddedAvgPromoted) = derived_.padded_average_promoted_in_bytes().count;
    }
    if (replay_policy(collector_, derived_, inputs) != decisions) return false;
    collection.avg_promoted = derived_.average_promoted_in_bytes();
    collection.promoted_deviation = derived_.deviation_in_bytes();
    collection.padded_avg_promoted = derived_.padded_average_promoted_in_bytes();
    return true;
  }

 private:
  CollectorKind collector_;
  PromotionRules rules_;
  GCStats simulated_;
  GCStats derived_;
};

CollectionDeriver make_weight_deriver(const JvmConfig& simulated, const JvmConfig& derived) {
  const auto weight = simulated.collector->promotion_weight;
  if (weight != nullptr && simulated.flags.*weight != derived.flags.*weight) return OtherWeight(simulated, derived);
  return [](CollectionRecord& /*collection*/) { return true; };  // They differ only in a flag that both ignore.
}

}  // namespace

Derivation weight_derivation() { return {without_weights, make_weight_deriver}; }

}  // namespace gcsim
