#include "sim/studies/compare/other_weight.h"

#include "model/collectors/generational/promotion_policy.h"
#include "model/collectors/generational/rules.h"

namespace gcsim {

OtherWeight::OtherWeight(const JvmSetup& simulated, const JvmSetup& derived)
    : collector_(simulated.collector),
      rules_(simulated.jdk.promotion_rules),
      simulated_(promotion_average(simulated.flags, collector_)),
      derived_(promotion_average(derived.flags, collector_)) {}

Deriver::Verdict OtherWeight::derive_collection(CollectionRecord& collection) {
  // Parallel adds the weighted average of such objects to its samples.
  if (collector_->weights_other_averages && collection.pretenured != Bytes{}) return Verdict::unknown;
  const PolicyInputs inputs = inputs_at(collector_, collection, rules_);
  const PolicyDecisions decisions = replay_policy(collector_, simulated_, inputs);
  // A record that the simulated run's own average does not account for cannot be trusted to show all that another
  // average would be given.
  if (simulated_.padded_average_promoted_in_bytes() != collection.padded_avg_promoted) return Verdict::unknown;
  if (quotes_average(collection.reason.rule)) {
    collection.reason.at(operand::kPaddedAvgPromoted) = derived_.padded_average_promoted_in_bytes().count;
  }
  if (replay_policy(collector_, derived_, inputs) != decisions) return Verdict::differs;
  collection.avg_promoted = derived_.average_promoted_in_bytes();
  collection.promoted_deviation = derived_.deviation_in_bytes();
  collection.padded_avg_promoted = derived_.padded_average_promoted_in_bytes();
  return Verdict::agrees;
}

}  // namespace gcsim
