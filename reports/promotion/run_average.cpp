#include "reports/promotion/run_average.h"

namespace gcsim {

const PromotionRules& rules_of(const RunRow& run) {
  return promotion_rules_of(run[kRuns.rules_jdk].value_or(kDefaultJdk.promotion_rules.jdk));
}

std::string_view estimator_in(const RunRow& run) { return run[kRuns.estimator].value_or(kHotSpotEstimator); }

Flags weight_and_padding_of(const RunRow& run) {
  const unsigned weight = run.get(kRuns.promotion_weight);
  return {.adaptive_size_policy_weight = weight,
          .cms_exp_avg_factor = weight,
          .promoted_padding = run.get(kRuns.promoted_padding)};
}

}  // namespace gcsim
